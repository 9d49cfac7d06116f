#!/usr/bin/env node
import module from "node:module";

// Node 22 and later keep the compiled code between runs. It must be asked before the code is loaded.
(module as { enableCompileCache?(): unknown }).enableCompileCache?.();
await import("./main.js");
