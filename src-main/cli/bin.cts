#!/usr/bin/env node
// Each running query holds one of libuv's threads, and there are only four by default.
// The size is read when the pool is first used, which importing an ES module does, so this file is CommonJS.
process.env.UV_THREADPOOL_SIZE ??= "64";

// The app is loaded synchronously, because it must register its scheme before Electron is ready.
const isApp = process.type === "browser";
const entry = isApp ? "./desktop.js" : "./cli.js";
if (isApp) {
  // From the second launch on, this spares compiling the app.
  const folder = process.env.CIFRA_HOME || require("electron").app.getPath("userData");
  require("node:module").enableCompileCache(require("node:path").resolve(folder, "compile-cache"));
  require(entry);
} else {
  void import(entry);
}
