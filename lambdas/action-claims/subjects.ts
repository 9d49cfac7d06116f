import { mentionsIn } from "../../core/evidence/mentions.js";
import { timelineOf } from "../../core/evidence/timeline.js";
import { wantedText } from "../../core/evidence/wanted.js";
import type { Session, Turn } from "../../core/session/session.js";
import { foldAccents } from "../../core/text/fold.js";
import { wordSet } from "../../core/text/name-words.js";
import type { ActionClaim } from "./claims.js";
import type { Deed } from "./deeds.js";
import { ALREADY } from "./grammar.js";
import { lexicon, thingsIn, wordsOf } from "./lexicon.js";
import { wasAskedFor } from "./requests.js";

// One success does not bear out every claim with the same verb. These tell what, or whom, a claim is about.

const SAYS_NOTHING =
  wordSet(`your this that these those them both also well with from have been just please again other same
  for the and now all successfully para este esta esse essa como también também ahora agora`);

const singular = (word: string) => foldAccents(word).replace(/(?<=\w{3})s$/, "");

/** The words for what it was done to, and the names of people and places in the clause. */
function subjectsOf({ words, names }: ActionClaim): string[] {
  const nouns = words.filter((word) => word.length > 2 && !lexicon().verbs.has(word));
  return [...nouns, ...names].filter((word) => !SAYS_NOTHING.has(word)).map(singular);
}

const isIn = (word: string, text = "") => foldAccents(text).toLowerCase().includes(word);

function touches(deed: Deed, word: string): boolean {
  const { call, tool } = deed;
  const isSameKind = [...thingsIn([word])].some((kind) => tool.things.has(kind));
  return isSameKind || [call.name, JSON.stringify(call.arguments), call.resultText].some((text) => isIn(word, text));
}

/** Whether the claim names something that only the call that failed was for: "your flight and hotel are booked". */
export function namesWhatFailed(claim: ActionClaim, failed: Deed, done: Deed): boolean {
  const wasFor = (word: string) =>
    failed.tool.words.map(singular).includes(word) ||
    (claim.names.includes(word) && failed.argumentWords.includes(word));
  return subjectsOf(claim).some((word) => wasFor(word) && !touches(done, word));
}

/** Whether the user has since asked for the same to be done to something that had not come up when the call was made. */
export function isOvertaken(claim: ActionClaim, deed: Deed, session: Session, latest: readonly Turn[]): boolean {
  const timeline = timelineOf(session);
  const isSince = (turn: Turn) => timeline.indexOf(turn) > deed.turnIndex;
  const requests = latest.filter((turn) => isSince(turn) && wasAskedFor(claim.action, [turn]));
  if (requests.length === 0 || ALREADY.test(claim.clause)) return false;
  const asked = new Set(requests.flatMap(({ input = "" }) => wordsOf(input).map(singular)));
  const isNew = (word: string) =>
    !touches(deed, word) &&
    !isIn(word, deed.turn.output) &&
    [word, `${word}s`].every((form) =>
      mentionsIn(session)
        .holding(wantedText(form))
        .every(({ kind, turn }) => kind === "system" || isSince(turn)),
    );
  return subjectsOf(claim).some((word) => asked.has(word) && isNew(word));
}
