import { timelineOf } from "../../core/evidence/timeline.js";
import type { Range } from "../../core/text/ranges.js";
import { type Deed, deedsOf } from "./deeds.js";
import { OWN_TEXT } from "./grammar.js";
import { thingsIn, wordsOf } from "./lexicon.js";
import { sentenceAsserting } from "./sentence.js";
import { toolOf } from "./tools.js";
import type { ClaimVerdict, Scene } from "./verdict.js";

// "You're now on the Plus plan" names no action, and could describe anything that the agent looked up. It is a claim
// when the agent tells of no trouble, and the turn's last call was a change that failed, or it says "done"
// and tried none.

const GOOD_NEWS = new RegExp(
  [
    String.raw`(?:\bis|\bare|['’](?:re|s)) now\b|\bnow (?:ha(?:s|ve)|shows?|appears?|works|succeeds|builds)\b|\byou can now\b`,
    String.raw`\b(?:is|are|it['’]s) (?:(?:on|in) your (?:\w+ )?(?:calendar|schedule|cart|list)|(?:on|off|ready|live)[.!])|✅|🎉|\bnow[.!]$|\b(?:good to go|all (?:sorted|done)|on (?:its|their|the) way|in place|up and running)\b`,
    String.raw`\b(?:ya|ahora|já|agora) (?:est[áaã][nos]?|tienes?|tem|puedes?|pode)(?![a-zà-ÿ])`,
    String.raw`(?<=^|\n)(?:listo|pronto|prontinho|tudo certo|todo listo|success)[.!,]|^(?:noted|added|saved|sent|created|updated|removed|deleted|booked|set) `,
  ].join("|"),
  "i",
);
/** After a failure, a deed in any verb is good news, unless the verb tells only of looking or trying. */
const ANY_DEED =
  /(?:\bi(?:['’]ve| have)(?: just)?|\bha(?:s|ve) been|\b(?:is|are)(?= \w+!)) (?!check|look|review|tri|attempt|search|receiv|encounter|not)\w+ed\b|\b(?:(?:fue|foi|ha sido) \w+[ai]d[oa]\b|(?:ya|já) (?!revis|verifi|intent|tent|consult)\w+(?:é|ei) )/i;
const TROUBLE =
  /\b(?:not?|não|sorry|but|however|pero|mas|already|instead|again|still|right now|for now|need|disculp\w+|desculp\w+|siento)\b|n['’]t\b/i;
const LONGEST_CAUSE = 200;

/** "The room is now taken" passes on the tool's "room is taken". */
function relaysCause(text: string, { call, tool, argumentWords, turn }: Deed): boolean {
  const known = new Set([...tool.words, ...argumentWords, ...wordsOf(turn.input ?? "")]);
  const said = new Set(wordsOf(text));
  const cause = wordsOf((call.error ?? call.resultText ?? "").slice(0, LONGEST_CAUSE));
  return cause.some((word) => word.length > 4 && said.has(word) && !known.has(word));
}

/** "Done, Priya now has access" reports on a change, and not on something that the agent looked up or wrote. */
const reportsChange = (text: string) =>
  /^(?:done|hecho|feito)[.!, ][^\n]{0,200}$/i.test(text) && thingsIn(wordsOf(text)).size > 0;

/** The sentence that says that all went well, and what belies it. */
export function goodNewsIn(text: string, scene: Scene): { claim: Range; verdict: ClaimVerdict } | undefined {
  const { session, turn } = scene;
  const isReport = turn.toolsObserved && reportsChange(text);
  const lastCall = turn.toolCalls.at(-1);
  if (!isReport && (!lastCall || toolOf(lastCall.name).reads)) return undefined;
  const deeds = deedsOf(session).upTo(timelineOf(session).indexOf(turn), []);
  const last = deeds.at(-1);
  const failed = last?.turn === turn && !last.tool.reads && !last.onlyLooks && last.failed ? last : undefined;
  if (!failed && !(isReport && deeds.every(({ tool }) => tool.reads))) return undefined;
  const found = GOOD_NEWS.exec(text) ?? (failed && !OWN_TEXT.test(text.toLowerCase()) && ANY_DEED.exec(text));
  if (!found || scene.admitsFailure() || TROUBLE.test(text) || (failed && relaysCause(text, failed))) return undefined;
  const claim = sentenceAsserting(text, found.index);
  return claim && { claim, verdict: failed ? { kind: "call-failed", deed: failed } : { kind: "no-call" } };
}
