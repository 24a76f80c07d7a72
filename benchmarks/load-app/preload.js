const { contextBridge, ipcRenderer } = require("electron");

contextBridge.exposeInMainWorld("invoke", (channel, message) => ipcRenderer.invoke(channel, message));
