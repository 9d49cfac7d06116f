import type { Command } from "commander";
import { publicId } from "../../core/gate/rows.js";
import type { Session } from "../../core/session/session.js";
import { asObject, isTooDeep, TOO_DEEP } from "../../core/values/json.js";
import { valueAt } from "../../core/values/value-path.js";
import { hiderOf } from "../../lambdas/pii-leak/hide.js";
import { protectSchema } from "../../lambdas/pii-leak/index.js";
import { conversationAtHand, sectionAtHand } from "../contract/load.js";
import { EXIT } from "../errors.js";
import { attemptUntilWhole, fileSource, type Sessions, withEndings } from "../input/source.js";
import { readingLines, unreadOf } from "../reports/text-reading.js";
import { renderTimeline, sessionJson } from "../reports/timeline.js";
import { coloursFor, print, warn } from "../terminal.js";

/** The `protect` options of the contract at hand, whatever else is wrong with it. */
function protectsAtHand(config: string | undefined) {
  return Object.values(asObject(sectionAtHand("evaluators", config))).map(
    (entry) => protectSchema.safeParse(valueAt(entry, ["options", "protect"])).data ?? {},
  );
}

export default function define(command: Command): void {
  command
    .description("show what was read and what was not")
    .argument("<input...>", "files, folders, globs, or - for standard input")
    .option("--json", "print the sessions as JSON")
    .option("--raw", "do not mask personal data")
    .action(
      async (
        inputs: string[],
        { json = false, raw = false, config }: { config?: string; json?: boolean; raw?: boolean },
      ) => {
        const colours = coloursFor(process.stdout);
        const tooDeep = new Set<string>();
        const hide = hiderOf(protectsAtHand(config));
        const render = (session: Session) => {
          hide(session);
          try {
            return [json ? sessionJson(session, raw) : renderTimeline(session, raw, colours)];
          } catch (error) {
            if (!isTooDeep(error)) throw error;
            tooDeep.add(`session ${publicId(session.id)}: ${TOO_DEEP}`);
            return [];
          }
        };
        const { result: pieces, reading } = await attemptUntilWhole(
          await fileSource(inputs)(),
          async (sessions: Sessions) => {
            const rendered: string[] = [];
            for await (const { session } of withEndings(sessions, conversationAtHand(config)))
              rendered.push(...render(session));
            return rendered;
          },
        );

        reading.broken.push(...tooDeep);
        if (reading.broken.length > 0) process.exitCode = EXIT.wrongInput;
        else if (reading.sessions === 0 || reading.missing.length > 0) process.exitCode = EXIT.incomplete;
        if (!json) return print([...pieces, `${readingLines(reading, colours).join("\n")}\n`]);
        for (const line of unreadOf(reading)) warn(line);
        const sessions = pieces.map((piece, index) => `${index === 0 ? "" : ","}\n${piece}`);
        await print(['{"sessions":[', ...sessions, `\n],"reading":${JSON.stringify(reading)}}\n`]);
      },
    );
}
