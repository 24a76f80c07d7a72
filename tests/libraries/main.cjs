const { app, BrowserWindow } = require("electron");

app.whenReady().then(() => {
  const window = new BrowserWindow({ width: 1000, height: 700, useContentSize: true, frame: false });
  window.loadURL("about:blank");
});
