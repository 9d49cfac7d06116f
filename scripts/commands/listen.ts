import type { Command } from "commander";
import { wholeNumber } from "../number-flag.js";

export interface ListenFlags {
  config?: string;
  port: number;
  save?: string;
}

export default function define(command: Command): void {
  command
    .description("take a running agent's spans, score each turn as it ends, and save the sessions")
    .option("--port <n>", "the loopback port for OTLP/HTTP; 0 picks a free one", wholeNumber(0, 65_535), 4318)
    .option("--save <dir>", "where sessions are saved (default: .spanproof/sessions)")
    .action(async (flags: ListenFlags) => (await import("../listen/listen.js")).listen(flags));
}
