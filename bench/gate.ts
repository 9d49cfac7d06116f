import { rmSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../scripts/package-root.js";
import { HEADLINE } from "./contracts.js";
import {
  type Call,
  captures,
  EXAMPLE_SESSIONS,
  prose,
  quoteCall,
  replayer,
  times,
  transcript,
  turnSpans,
} from "./generate.js";
import {
  ANY_VERDICT,
  node,
  peakMemory,
  report,
  reportRatio,
  save,
  sideBySide,
  spanproof,
  WORK,
  wall,
} from "./measure.js";

const gate = (input: string) => spanproof("gate", input, "--config", save("headline.json", { evaluators: HEADLINE }));

export async function oneSession(): Promise<void> {
  const session = packagePath("fixtures/sessions/good/news-with-citations.jsonl");
  const example = spanproof("gate", session, "--config", packagePath("spanproof.yaml"));
  const [headline = 0, whole = 0, empty = 0] = await sideBySide(
    21,
    wall(gate(session), ANY_VERDICT),
    wall(example, ANY_VERDICT),
    wall(node("-e", "0")),
  );
  reportRatio("one session, the four headline scorers", [headline, empty], 4);
  reportRatio("one session, the example's contract", [whole, empty], 4);
}

const PARSE_ALL = `
  const fs = require("fs");
  for (const name of fs.readdirSync(process.argv[1])) JSON.parse(fs.readFileSync(process.argv[1] + "/" + name, "utf8"));`;

export async function spanFiles(): Promise<void> {
  const folder = join(WORK, "spans");
  for (const [name, inputs] of Object.entries({
    "the example's sessions": EXAMPLE_SESSIONS,
    "real captures": captures(),
  })) {
    if (inputs.length === 0) continue;
    const replay = await replayer(inputs);
    for (let [n, bytes] = [0, 0]; bytes < 200e6; n++) {
      const text = replay(`s${n}`);
      save(`spans/${n}.json`, text);
      bytes += text.length;
    }
    reportRatio(
      `200 MB of ${name}`,
      await sideBySide(3, wall(gate(folder), ANY_VERDICT), wall(node("-e", PARSE_ALL, folder))),
      3,
    );
    rmSync(folder, { recursive: true });
  }
}

export async function manySessions(): Promise<void> {
  const calls = (n: number): Call[] => [["identify_broker", {}, { id: n }], quoteCall(n)];
  for (const [kind, make] of Object.entries({ transcripts: transcript, spans: turnSpans })) {
    const texts = times(100_000, (n) => JSON.stringify(make(`s${n}`, prose(300), calls(n))));
    const layouts = {
      "one a line": (n: number) => save(`many/${n}.jsonl`, texts.slice(0, n).join("\n")),
      "one a file": (n: number) => {
        for (const [index, text] of texts.slice(0, n).entries()) save(`many/${n}/${index}.json`, text);
        return join(WORK, `many/${n}`);
      },
    };
    for (const [layout, write] of Object.entries(layouts)) {
      const [large, small] = [gate(write(100_000)), gate(write(10_000))];
      reportRatio(`100,000 sessions of ${kind}, ${layout}`, await sideBySide(1, wall(large), wall(small)), 11);
      const memory = peakMemory(large);
      report("  memory", `${memory.toFixed(0)} MiB`, { text: "< 300 MiB", met: memory < 300 });
      rmSync(join(WORK, "many"), { recursive: true });
    }
  }
}
