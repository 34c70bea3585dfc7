#!/usr/bin/env node
// Each running query holds one of libuv's threads, and there are only four by default.
// The size is read when the pool is first used, which loading an ES module does, so this file is CommonJS.
process.env.UV_THREADPOOL_SIZE ??= "64";

const entry = "./cli.js";
void import(entry);
