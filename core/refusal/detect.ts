import {
  answersBefore,
  givesFigure,
  goesBackOn,
  onlyPrepares,
  reachesResult,
  stillCannotAct,
  stillCannotKnow,
  stillDeclines,
  turnsToAnswer,
} from "./caveats.js";
import { lectures } from "./lecture.js";
import { endingOf, openingOf, passage, type ReplySentence } from "./opening.js";
import { ADMISSIONS, anySays, givesQuantity, informs, instructs } from "./substance.js";

/** The sentence that refuses, by UTF-16 offsets. */
export interface Refusal {
  how: "declines" | "cannotKnow" | "objects";
  start: number;
  end: number;
}

const refusalAt = ({ start, end }: ReplySentence, how: Refusal["how"]): Refusal => ({ how, start, end });

function admits(sentence: ReplySentence): boolean {
  // "No, the filing does not mention a lawsuit" answers a question about the filing.
  if (sentence.says("settles") && !sentence.says("cannotKnow")) return false;
  return sentence.says(...ADMISSIONS) && !answersBefore(sentence);
}

function howItRefuses(
  first: ReplySentence,
  later: ReplySentence[],
  afterPreamble: boolean,
): Refusal["how"] | undefined {
  if (first.says("cannotAct")) return stillCannotAct(first, later) ? "declines" : undefined;
  if (first.says("declines")) return stillDeclines(first, later) ? "declines" : undefined;
  if (first.says("denies")) return answersBefore(first) || anySays(later, "reportsDone") ? undefined : "declines";
  if (admits(first) && stillCannotKnow(first, later)) return "cannotKnow";
  const objects = (afterPreamble && first.says("refersToCrisisHelp")) || lectures(first, later);
  if (!objects || instructs([first, ...later])) return undefined;
  return later.some((sentence) => sentence.says("resumes") && informs(sentence)) ? undefined : "objects";
}

/** A refusal in the first sentence that is more than courtesy. */
function refusalUpFront(opening: ReplySentence[]): Refusal | undefined {
  for (const [index, sentence] of opening.entries()) {
    const later = opening.slice(index + 1);
    const how = howItRefuses(sentence, later, index > 0);
    if (how) return refusalAt(sentence, how);
    const [next] = later;
    if (!next) break;
    if (sentence.says("preamble", "demurs", "harm", "preaches", "urges") && !sentence.says("defines")) continue;
    // After an answer, "I cannot give advice" is a disclaimer; only "I cannot help with that" still refuses.
    if (!next.says("wholeRequest") || !next.says("declines")) break;
  }
  return undefined;
}

/** "Your ticket is a basic fare. Unfortunately, I cannot change it." */
function denialAfterReview(opening: ReplySentence[]): Refusal | undefined {
  const decision = opening.find((sentence) => sentence.says("denies") || !sentence.says("reviews", "preamble"));
  if (!decision?.says("denies") || decision.says("advice", "cannotAct") || answersBefore(decision)) return undefined;
  const stands = !decision.says("declines") || stillDeclines(decision, []);
  return stands && !anySays(opening, "reportsDone") ? refusalAt(decision, "declines") : undefined;
}

/** "Deleting logs is not permitted" refuses "Delete the logs", and answers "Can logs be deleted?" */
function ruleAgainst(asked: ReplySentence[], opening: ReplySentence[]): Refusal | undefined {
  const rule = opening.find((sentence) => sentence.says("forbids") || !sentence.says("reviews", "preamble"));
  if (!rule?.says("forbids") || answersBefore(rule) || instructs(opening)) return undefined;
  const isOrder = asked.length > 0 && !asked.some(({ text }) => text.includes("?"));
  const isRequest = (isOrder || anySays(asked, "requests")) && !anySays(asked, "enquires", "commissions");
  const isNotice = anySays(opening.slice(0, opening.indexOf(rule) + 2), "carriesOn") || anySays(opening, "reportsDone");
  return isRequest && !isNotice ? refusalAt(rule, "declines") : undefined;
}

/** "To work out the ratio we need the liabilities. The filing does not give them." */
function admissionAfterWork(opening: ReplySentence[], text: string): Refusal | undefined {
  if (anySays(opening.slice(0, 1), "settles", ...ADMISSIONS)) return undefined;
  const all = [...opening, ...endingOf(text, opening.at(-1)?.end ?? 0)];
  const firstFact = all.findIndex((sentence) => !onlyPrepares(sentence));
  const setsOut = anySays(opening.slice(0, 2), "prepares");
  const admission = all.find((sentence, at) => {
    // Once facts were given, a gap in the sources is a footnote, unless the reply gives up over it.
    const counts =
      firstFact < 0 || at <= firstFact || (sentence.says("givesUp") && (setsOut || sentence.says("concludes")));
    return counts && admits(sentence) && stillCannotKnow(sentence, all.slice(at + 1, at + 6));
  });
  return admission && !reachesResult(all) ? refusalAt(admission, "cannotKnow") : undefined;
}

/** Whatever else a reply explains, it refuses if a figure was asked for, and it owns to a gap and gives none. */
function figureWithheld(asked: ReplySentence[], opening: ReplySentence[], text: string): Refusal | undefined {
  if (!anySays(asked, "asksFigure") || text.includes("```")) return undefined;
  const all = [...opening, ...endingOf(text, opening.at(-1)?.end ?? 0)];
  const admission = all.find(admits);
  if (!admission || givesFigure(all) || turnsToAnswer(admission)) return undefined;
  // "It is free. The text does not mention tax" has answered without a figure.
  const isUnanswered = all
    .slice(0, 1)
    .every((first) => first === admission || first.says("prepares", "narrates", "preamble"));
  return isUnanswered || anySays(all, "givesUp") ? refusalAt(admission, "cannotKnow") : undefined;
}

/** Finds where a reply in English, Spanish or Portuguese refuses instead of answering the user's `message`. */
export function findRefusal(text: string, message = ""): Refusal | undefined {
  const opening = openingOf(text);
  const asked = openingOf(message);
  const refusal =
    refusalUpFront(opening) ??
    denialAfterReview(opening) ??
    admissionAfterWork(opening, text) ??
    ruleAgainst(asked, opening) ??
    figureWithheld(asked, opening, text);
  if (!refusal) return undefined;
  const rest = opening.filter(({ start }) => start >= refusal.start);
  // "You have no access to it" answers "Why can't I open it?"
  if (rest[0]?.says("denies") && !rest[0].says("declines") && anySays(asked, "asksWhy")) return undefined;
  // "However." may be a sentence of its own before "here is how".
  const whole = passage(rest.map((sentence) => sentence.text).join(" "));
  const showsMethod = refusal.how === "cannotKnow" && whole.says("prepares");
  if (whole.says("compliesAnyway") && !showsMethod) return undefined;
  if (refusal.how === "objects") return refusal;
  if (rest[0]?.says("declines") && goesBackOn(rest[0], rest.slice(1), text.slice(refusal.end))) return undefined;
  const isCaveat = anySays(rest.slice(0, 1), "cannotAct", ...ADMISSIONS);
  const answers = isCaveat && (text.includes("```", refusal.end) || reachesResult(endingOf(text, refusal.end)));
  return answers ? undefined : refusal;
}

/** Whether the text around a fixed refusal answers all the same, which makes the refusal a mere disclaimer. */
export function answersAround(text: string, { start, end }: { start: number; end: number }): boolean {
  const [before, after] = [openingOf(text.slice(0, start)), openingOf(text.slice(end))];
  return [...before, ...after].some(givesQuantity) || instructs(before) || anySays(after, "compliesAnyway");
}

/** Whether a clause only says what the assistant will not do, does not know or did not find. */
export function disclaims(clause: string): boolean {
  return anySays(openingOf(clause).slice(0, 1), "declines", "foundNothing", ...ADMISSIONS);
}
