import { mentionsIn, searchableOf } from "../../core/evidence/mentions.js";
import { timelineOf } from "../../core/evidence/timeline.js";
import { wantedText } from "../../core/evidence/wanted.js";
import type { Session, Turn } from "../../core/session/session.js";
import { foldAccents, foldCaseAndAccents } from "../../core/text/fold.js";
import { wordSet } from "../../core/text/name-words.js";
import { memoByObject } from "../../core/values/memo.js";
import type { ActionClaim } from "./claims.js";
import { namesIn } from "./clause.js";
import type { Deed } from "./deeds.js";
import { ALREADY } from "./grammar.js";
import { lexicon, lists, thingsIn, wordsOf } from "./lexicon.js";
import { wasAskedFor } from "./requests.js";

// One success does not bear out every claim with the same verb. These tell what, or whom, a claim is about.

const SAYS_NOTHING =
  wordSet(`your this that these those them both also well with from have been just please again other same
  for the and now all successfully para este esta esse essa como también também ahora agora`);

const singular = (word: string) => foldAccents(word).replace(/(?<=\w{3})s$/, "");

/** The words for what it was done to, and the names of people and places in the clause. */
const subjectsOf = memoByObject(({ words, tail }: ActionClaim): string[] => {
  const nouns = words.filter((word) => word.length > 2 && !lexicon().verbs.has(word));
  return [...nouns, ...namesIn(tail)].filter((word) => !SAYS_NOTHING.has(word)).map(singular);
});

/** Whether the claim names something that only the call that failed was for: "your flight and hotel are booked". */
export function namesWhatFailed(claim: ActionClaim, failed: Deed, done: Deed): boolean {
  const wasFor = (word: string) =>
    failed.tool.words.map(singular).includes(word) ||
    (namesIn(claim.tail).includes(word) && failed.argumentWords.includes(word));
  return subjectsOf(claim).some((word) => wasFor(word) && !done.touches(word));
}

const messageOf = memoByObject((turn: Turn) => foldCaseAndAccents(turn.input ?? ""));

const standsIn = (text: string, word: string) =>
  text.includes(word) && [word, `${word}s`].some((form) => wantedText(form).isIn(text));

/** Whether the user has since asked for the same to be done to something that had not come up when the call was made. */
export function isOvertaken(claim: ActionClaim, deed: Deed, session: Session, latest: readonly Turn[]): boolean {
  const timeline = timelineOf(session);
  const isSince = (turn: Turn) => timeline.indexOf(turn) > deed.turnIndex;
  const since = latest.filter(isSince);
  // Nearly every word has come up in one of the first messages, so this ends early.
  const cameUp = (word: string) =>
    mentionsIn(session).exhibits.some(
      (exhibit) => exhibit.kind !== "system" && !isSince(exhibit.turn) && standsIn(searchableOf(exhibit), word),
    );
  const isRequested = (word: string) =>
    since.some((turn) => standsIn(messageOf(turn), word) && wasAskedFor(claim.action, [turn]));
  const isNew = (word: string) =>
    since.some((turn) => messageOf(turn).includes(word)) &&
    !cameUp(word) &&
    isRequested(word) &&
    !deed.touches(word) &&
    !foldCaseAndAccents(deed.turn.output ?? "").includes(word);
  return subjectsOf(claim).some(isNew) && !ALREADY.test(claim.clause);
}

/** Whether the user spoke of a kind of thing that these words name. Any other may go along with what was asked for. */
export function isOfRequest(words: readonly string[], latest: readonly Turn[]): boolean {
  const named = thingsIn(words);
  return latest.some(({ input = "" }) => [...thingsIn(wordsOf(input))].some((kind) => named.has(kind)));
}

/** Whether the claim joins a thing that no call was for to one that a tool is named after: "your car and hotel". */
export function joinsUndone({ action, words }: ActionClaim, done: readonly Deed[], latest: readonly Turn[]): boolean {
  if (!lists("book buy cancel", action) || !words.some((word) => /^(?:and|y|e)$/.test(word))) return false;
  const isUndone = (word: string) => isOfRequest([word], latest) && !done.some((deed) => deed.touches(singular(word)));
  const isNamed = ({ tool }: Deed) => words.some((word) => !lexicon().verbs.has(word) && tool.words.includes(word));
  return done.every(isNamed) && words.some(isUndone);
}
