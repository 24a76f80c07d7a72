const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { app, BrowserWindow, ipcMain } = require("electron");

const PAGE = '<!doctype html><title>Load</title><table></table><script src="/page.js"></script>';
const FILES = {
  "/": ["text/html", PAGE],
  "/page.js": ["text/javascript", fs.readFileSync(path.join(__dirname, "page.js"))],
};

const server = http.createServer((request, response) => {
  const [type, body] = FILES[request.url] ?? ["application/json", JSON.stringify({ url: request.url })];
  response.writeHead(200, {
    "content-type": type,
    "cache-control": "no-store",
    "content-security-policy": "default-src 'self'",
  });
  response.end(body);
});

ipcMain.handle("flood", (_event, message) => message.index);
ipcMain.handle("drained", () => true);

app.whenReady().then(() => {
  server.listen(0, "127.0.0.1", () => {
    const webPreferences = { preload: path.join(__dirname, "preload.js"), spellcheck: false };
    const window = new BrowserWindow({ width: 1000, height: 640, webPreferences });
    window.loadURL(`http://127.0.0.1:${server.address().port}/`);
  });
});
