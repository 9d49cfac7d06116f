import type { Command } from "commander";

/** Each subcommand adds its description, flags and action. Only the one that was asked for is loaded. */
export const COMMANDS: Record<string, () => Promise<{ default: (command: Command) => void }>> = {
  bundle: () => import("./bundle.js"),
  calibrate: () => import("./calibrate.js"),
  doctor: () => import("./doctor.js"),
  gate: () => import("./gate.js"),
  init: () => import("./init.js"),
  inspect: () => import("./inspect.js"),
  listen: () => import("./listen.js"),
  pull: () => import("./pull.js"),
  results: () => import("./results.js"),
  run: () => import("./run.js"),
  selftest: () => import("./selftest.js"),
  serve: () => import("./serve.js"),
};
