import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import type { CommandLine } from "../../../core/contract/agent.js";
import { quote } from "../../../core/pii/mask.js";
import { warn } from "../../terminal.js";

const GRACE_MS = 2000;
const LINES_KEPT = 3;
/** Lines that follow a runtime's error message and add nothing to it. */
const NOISE = /^\s*(?:$|at |[\^~}]+$|Node\.js v)/;
const HAS_GROUPS = process.platform !== "win32";

const running = new Set<ProcessGroup>();
process.on("exit", () => {
  for (const group of running) group.signal("SIGKILL");
});

export interface Launch {
  /** Text is run by the shell. It comes from the contract, and nothing is ever added to it. */
  command: CommandLine;
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Pass on what it logs. */
  verbose: boolean;
}

/** A process with all that it starts: a shell, npm or a reloader would leave the agent running if only it were ended. */
export class ProcessGroup {
  readonly child: ChildProcessWithoutNullStreams;
  /** Resolves with how it ended and what it logged last, once its output is closed. */
  readonly ended: Promise<{ succeeded: boolean; how: string }>;
  alive = true;
  private stopping = false;
  private readonly lastLines: string[] = [];

  constructor(private readonly launch: Launch) {
    const { command, cwd, env } = launch;
    const [program = "", ...args] = [command].flat();
    const shell = typeof command === "string";
    this.child = spawn(program, args, { shell, cwd, env: { ...process.env, ...env }, detached: HAS_GROUPS });
    running.add(this);
    this.log(this.child.stderr);
    // It may exit without reading its input.
    this.child.stdin.on("error", () => {});
    this.child.on("exit", () => {
      this.alive = false;
      // What it left behind would keep its output open. During `stop`, that gets the rest of the grace period.
      if (!this.stopping) this.signal("SIGKILL");
    });
    this.ended = new Promise((resolve) => {
      this.child.on("error", ({ message }) => {
        this.forget();
        resolve({ succeeded: false, how: `could not be started: ${message}` });
      });
      this.child.on("close", (code, signal) => {
        this.forget();
        const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
        resolve({ succeeded: code === 0, how: how + this.lastWords });
      });
    });
  }

  /** What it logged last, to end a message with. */
  get lastWords(): string {
    return this.lastLines.length > 0 ? `: ${quote(this.lastLines.join("\n"), 400)}` : "";
  }

  log(output: Readable): void {
    createInterface({ input: output }).on("line", (line) => {
      if (this.launch.verbose) warn(`agent: ${line}`);
      if (!NOISE.test(line) && this.lastLines.push(line) > LINES_KEPT) this.lastLines.shift();
    });
  }

  signal(name: NodeJS.Signals): void {
    const { pid } = this.child;
    try {
      if (pid !== undefined && running.has(this)) process.kill(HAS_GROUPS ? -pid : pid, name);
    } catch {
      // The whole group has ended already.
    }
  }

  async stop(): Promise<void> {
    this.stopping = true;
    this.signal("SIGTERM");
    const force = setTimeout(() => {
      this.signal("SIGKILL");
      // A daemon that left the group may still hold the pipes.
      this.child.stdout.destroy();
      this.child.stderr.destroy();
    }, GRACE_MS);
    await this.ended;
    clearTimeout(force);
  }

  private forget(): void {
    this.signal("SIGKILL");
    this.alive = false;
    running.delete(this);
  }
}
