#!/usr/bin/env node
const modules = process.getBuiltinModule("node:module");

// Node 22 and later keep compiled code between runs, if they are asked to before it is loaded.
(modules as { enableCompileCache?(): unknown }).enableCompileCache?.();
modules.createRequire(import.meta.url)("./main.cjs");

export {};
