#!/usr/bin/env node
// Each running query holds one of libuv's threads, and there are only four by default.
// The size is read when the pool is first used, which importing an ES module does, so this file is CommonJS.
process.env.UV_THREADPOOL_SIZE ??= "64";

// The app is loaded synchronously, because it must register its scheme before Electron is ready.
const isApp = process.type === "browser";
const entry = isApp ? "./desktop.js" : "./cli.js";
if (isApp) require(entry);
else void import(entry);
