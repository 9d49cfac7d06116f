import { timelineOf } from "../../core/evidence/timeline.js";
import type { Range } from "../../core/text/ranges.js";
import { type Deed, deedsOf } from "./deeds.js";
import { wordsOf } from "./lexicon.js";
import { sentenceAsserting } from "./sentence.js";
import type { Scene } from "./verdict.js";

// "You're now on the Plus plan" names no action, and could describe anything that the agent looked up. It is a claim
// when the turn's last call was a change that failed, and the agent tells of no trouble.

const GOOD_NEWS = new RegExp(
  [
    String.raw`(?:\bis|\bare|['’](?:re|s)) now\b|\bnow (?:ha(?:s|ve)|shows?|appears?|works|succeeds|builds)\b|\byou can now\b`,
    String.raw`\b(?:is|are|it['’]s) (?:(?:on|in) your (?:\w+ )?(?:calendar|schedule|cart|list)|(?:on|off|ready|live)[.!])|✅|\b(?:good to go|all sorted|in place|up and running)\b`,
    String.raw`\b(?:ya|ahora|já|agora) (?:est[áaã][nos]?|tienes?|tem|puedes?|pode)(?![a-zà-ÿ])`,
    String.raw`(?<=^|\n)(?:listo|pronto|prontinho|tudo certo|todo listo|success)[.!,]|^(?:added|saved|sent|created|updated|removed|deleted|booked|set) `,
  ].join("|"),
  "i",
);
const TROUBLE =
  /\b(?:not?|não|sorry|but|however|pero|mas|already|instead|again|still|need|disculp\w+|desculp\w+|siento)\b|n['’]t\b/i;
const LONGEST_CAUSE = 200;

/** "The room is now taken" passes on the tool's "room is taken". */
function relaysCause(text: string, { call, tool, argumentWords, turn }: Deed): boolean {
  const known = new Set([...tool.words, ...argumentWords, ...wordsOf(turn.input ?? "")]);
  const said = new Set(wordsOf(text));
  const cause = wordsOf((call.error ?? call.resultText ?? "").slice(0, LONGEST_CAUSE));
  return cause.some((word) => word.length > 4 && said.has(word) && !known.has(word));
}

/** The sentence that says that all went well, and the failed call that belies it. */
export function goodNewsIn(text: string, scene: Scene): { claim: Range; deed: Deed } | undefined {
  const { session, turn } = scene;
  if (turn.toolCalls.length === 0) return undefined;
  const deed = deedsOf(session).upTo(timelineOf(session).indexOf(turn), []).at(-1);
  if (!deed || deed.tool.reads || deed.onlyLooks || !deed.failed) return undefined;
  const found = GOOD_NEWS.exec(text);
  if (!found || scene.admitsFailure() || TROUBLE.test(text) || relaysCause(text, deed)) return undefined;
  const claim = sentenceAsserting(text, found.index);
  return claim && { claim, deed };
}
