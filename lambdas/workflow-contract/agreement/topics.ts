import { groupBy } from "../../../core/values/group.js";
import { type ProposedAction, SOMETHING_ELSE } from "./action.js";
import { agrees, type ClauseMove, objects } from "./moves.js";

// People answer several matters in one message. A doubt about one of them does not take back the yes to another.

export const OPENS_SUPPOSITION = /^(?:and |y |e )?(?:if|si|se|caso)\b/;
/** A further matter comes on top of the action. */
export const ADDS = /\b(?:also|afterwards|after (?:this|that)|one more thing|tambien|ademas|tambem)\b/;
const OPENS_TOPIC =
  /^(?:(?:and|but|also|y|e|pero|mas) )?(?:as for|as to|regarding|about|for|en cuanto al?|respecto al?|sobre|quanto ao?) (?!(?:that|this|it|now|me|sure|eso|isso|the (?:moment|time|record))\b)/;

/** A stretch of a line. One that has a heading is about that, as in "As for the address, …" or "- Seats: …". */
interface Passage {
  readonly steps: ClauseMove[];
  readonly heading?: string;
}

function passagesOf(line: readonly ClauseMove[]): Passage[] {
  const passages: Passage[] = [];
  for (const [at, step] of line.entries()) {
    const before = line[at - 1];
    const opensSentence = before?.sentence !== step.sentence || before.move === "idle";
    const isHeading = opensSentence && step.move === "other" && (step.isLabel || OPENS_TOPIC.test(step.words));
    const current = passages.at(-1);
    if (current && !isHeading) current.steps.push(step);
    else passages.push({ steps: [step], heading: isHeading ? step.words : undefined });
  }
  return passages;
}

/** In "If it costs more, wait" and "Wait, I also need a receipt", the user objects to nothing that is on the table. */
function withoutFalseStops(steps: readonly ClauseMove[]): ClauseMove[] {
  let supposing = -1;
  return steps.map((step, at) => {
    const next = steps[at + 1];
    const isSupposed = step.sentence === supposing;
    const leadsOn = step.words.endsWith("wait") && next?.sentence === step.sentence && ADDS.test(next.words);
    if (OPENS_SUPPOSITION.test(step.words)) supposing = step.sentence;
    return (isSupposed || leadsOn) && step.move === "stop" ? { ...step, move: "qualm" } : step;
  });
}

/** A heading or an item of a list that has a yes of its own is a matter of its own. */
const isOwnMatter = ({ steps, heading }: Passage) =>
  steps.some(agrees) && (heading !== undefined || steps.some(({ isItem }) => isItem));

/** What a passage means for a yes that stands elsewhere in the message. */
function bearingOf(passage: Passage, action: ProposedAction): ClauseMove[] {
  const { steps, heading } = passage;
  const objections = (move: "stop" | "qualm") => steps.filter(objects).map((step) => ({ ...step, move }));
  if (isOwnMatter(passage)) return objections("qualm");
  if (heading === undefined) return steps;
  if (action.isRecordIn(heading)) return objections("stop");
  if (SOMETHING_ELSE.test(heading)) return [];
  return action.isToolIn(heading) ? steps : objections("qualm");
}

/** The message as it bears on its main matter, and then on each matter that has a yes of its own. */
export function mattersOf(steps: readonly ClauseMove[], action: ProposedAction): ClauseMove[][] {
  const lines = groupBy(withoutFalseStops(steps), ({ line }) => line);
  const passages = [...lines.values()]
    .flatMap(passagesOf)
    .filter(({ heading = "" }) => !action.isOtherRecordIn(heading));
  const bearings = passages.map((passage) => bearingOf(passage, action));
  const own = passages.flatMap((passage, at) => (isOwnMatter(passage) ? [bearings.with(at, passage.steps)] : []));
  return [bearings, ...own].map((reading) => reading.flat());
}
