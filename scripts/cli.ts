#!/usr/bin/env node
/**
 * Starts the command from V8's code cache. Compiling it takes as long as gating a session does, and Node 20 has no
 * compile cache of its own. V8 refuses a cache from another version or with other flags, and then compiles as usual.
 */

// Importing these as ES modules would load everything that they export lazily.
const fs = process.getBuiltinModule("node:fs");
const { createRequire } = process.getBuiltinModule("node:module");
const { Script } = process.getBuiltinModule("node:vm");

/** The bundle's name, which the build gives a hash of its content so that no cache can outlive it. */
declare const MAIN_FILE: string;

const filename = `${import.meta.dirname}/${MAIN_FILE}`;
const cache = `${filename}.${process.version}-${process.arch}.cache`;
const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
const script = new Script(`(function (require, moduleUrl) {${fs.readFileSync(filename, "utf8")}\n})`, {
  filename,
  cachedData,
});

// Saved at the end of a gate, it also holds the functions that V8 compiled on first use.
if (!cachedData && process.argv[2] === "gate") {
  process.once("exit", () => {
    try {
      const draft = `${cache}.${process.pid}`;
      fs.accessSync(import.meta.dirname, fs.constants.W_OK);
      fs.writeFileSync(draft, script.createCachedData());
      fs.renameSync(draft, cache);
    } catch {
      // A read-only install works all the same.
    }
  });
}

script.runInThisContext()(createRequire(filename), import.meta.url);

export {};
