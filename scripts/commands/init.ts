import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Command } from "commander";
import { count } from "../../core/text/format.js";
import { findContractFile } from "../contract/load.js";
import { fileError, InputError } from "../errors.js";
import { contractText, contractValue } from "../init/contract-text.js";
import { draftFrom } from "../init/draft.js";
import { gatherProposals } from "../init/proposals.js";
import { renderInit } from "../init/text.js";
import { canBeReadAgain, collect, fileSource, listSource, type SessionSource } from "../input/source.js";
import { coloursFor, print } from "../terminal.js";

const SCHEMA = "./node_modules/spanproof/dist/schema.json";

/** A source that can be read twice. A pipe cannot, so its sessions are held in memory. */
async function rereadable(inputs: string[]): Promise<SessionSource> {
  if (inputs.every(canBeReadAgain)) return fileSource(inputs);
  const { sessions, reading } = await collect(fileSource(inputs));
  return listSource(sessions, reading);
}

function create(file: string, text: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    // `wx` also refuses a file that appeared while the sessions were read.
    writeFileSync(file, text, { flag: "wx" });
  } catch (error) {
    throw fileError(file, error);
  }
}

export default function define(command: Command): void {
  command
    .description("draft a contract from sessions")
    .argument("[input...]", "files, folders, globs, or - for standard input; with none, a starter")
    .action(async (inputs: string[], { config }: { config?: string }) => {
      const file = findContractFile(config) ?? "spanproof.yaml";
      if (existsSync(file)) {
        throw new InputError(`${file} exists, and init never overwrites; name another file with --config`);
      }
      const draft = inputs.length > 0 ? await draftFrom(await rereadable(inputs)) : undefined;
      const proposals = draft?.proposals ?? (await gatherProposals(({ starter }) => starter));
      const contents = { proposals, conversation: draft?.conversation };
      const origin = draft
        ? `Drafted by \`spanproof init\` from ${count(draft.reading.sessions, "session")}.`
        : "A starter from `spanproof init`, which drafts a fuller one when it is given sessions.";
      const schemaPath = existsSync(join(dirname(file), SCHEMA)) ? SCHEMA : undefined;
      const isJson = /\.json$/i.test(file);
      create(
        file,
        isJson ? `${JSON.stringify(contractValue(contents), null, 2)}\n` : contractText(contents, origin, schemaPath),
      );

      const [only = ""] = inputs;
      const isPlain = inputs.length === 1 && /^[\w./][\w./-]*$/.test(only);
      const next = [isPlain ? only : "SESSIONS", ...(config === undefined ? [] : ["--config", config])].join(" ");
      await print(renderInit({ file, ...contents, reading: draft?.reading, next }, coloursFor(process.stdout)));
    });
}
