import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import { toCloudWatchForm } from "../../core/readers/spans/cloudwatch-form.js";
import { unpack } from "../../core/readers/spans/unpack.js";
import { folderWith, spanproof } from "../support/command.js";
import { corpusPath } from "../support/corpus.js";
import { bundleIn, gateIn } from "../support/gate.js";
import { eventOf } from "../support/spans.js";

const SSN = "536-22-8714";
const CONTRACT = { "spanproof.json": { evaluators: { leaks: { scorer: "pii-leak" } } } };

const captures = readdirSync(corpusPath("traces"))
  .filter((name) => name.endsWith(".expected.json"))
  .flatMap((name) => {
    const { sessions } = JSON.parse(readFileSync(corpusPath("traces", name), "utf8"));
    const answer = sessions.flatMap(({ turns }) => turns).findLast((turn) => turn.output)?.output;
    return answer ? [{ file: name.replace(".expected", ""), answer }] : [];
  });

let handler;
beforeAll(async () => {
  handler = await (await bundleIn(folderWith(CONTRACT))).handlerOf("leaks");
});

it.each(captures)(
  "an SSN in the answer of $file fails through the command and the bundle",
  async ({ file, answer }) => {
    // Plain words read the same at every depth of JSON in JSON.
    const [words] = answer.match(/[A-Za-z0-9][A-Za-z0-9 ]*[A-Za-z0-9]/g).sort((a, b) => b.length - a.length);
    const planted = readFileSync(corpusPath("traces", file), "utf8").replaceAll(words, `${words} SSN ${SSN} `);

    const { code, report, stdout, stderr, cwd } = await gateIn({ ...CONTRACT, "in.json": planted }, ["in.json"]);
    expect(code).toBe(1);
    expect(report.results).toContainEqual(expect.objectContaining({ label: "FAIL", value: 0 }));

    const spans = toCloudWatchForm(
      unpack(JSON.parse(planted), () => {}),
      "s",
    );
    const response = await handler(eventOf("SESSION", spans));
    expect(response).toMatchObject({ label: "FAIL", value: 0 });

    const others = await Promise.all(
      [["gate"], ["inspect"], ["inspect", "--json"]].map((args) => spanproof([...args, "in.json"], { cwd })),
    );
    expect(JSON.stringify([stdout, stderr, response, others])).not.toContain(SSN);
  },
);
