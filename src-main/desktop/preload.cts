const { contextBridge, webUtils } = require("electron") as typeof import("electron");

// A page cannot learn where a chosen or dropped file lives, and a source follows its file. This is all that the window is given.
contextBridge.exposeInMainWorld("desktop", { pathOf: (file: File) => webUtils.getPathForFile(file) });
