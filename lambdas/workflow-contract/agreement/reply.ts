import { type Matter, ProposedAction } from "./action.js";
import { clausesOf } from "./clauses.js";
import { agrees, type ClauseMove, moveOf, objects, ordersAction, REPLACES } from "./moves.js";
import { phrases } from "./phrases.js";
import { meaningOfKey } from "./questions.js";
import { ADDS, mattersOf, OPENS_SUPPOSITION } from "./topics.js";

/**
 * `silent`: the message neither agrees nor objects, as with a question or a new request. `unasked`: it says yes, but to
 * a question about something else.
 */
export type Stance = "agrees" | "objects" | "conditional" | "silent" | "unasked";

const BUT = /^(?:but|however|actually|except|pero|excepto|mas|porem|exceto|so que)\b/;
const BUT_ONLY = /^(?:(?:but|pero|mas) )?(?:(?:only|solo) (?=if|si))?/;
const PAYS = /^(?:use|usa|charge|put|cobr[ae]|utili[zc][ae])$/;
/** What may follow "yes, but" and leave the action as it was: haste, a receipt, how to pay, or something not to add. */
const SIDE_MATTER =
  /^\w+ (?:please |just |por favor )*(?:hurry|quick|be quick|do it (?:quick|fast|soon)|thank|e ?mail|send|let me know (?:when|once)|make sure|use|charge|put|refund|process|(?:dont|do not) (?:add|forget|touch|e ?mail|call)|rapido|gracias|obrigad|us[ae]\b|envi|mand|reembols)/;
const PUTS_OFF = /\b(?:first|before|primero|primeiro|antes)\b/;
const WANTS_ANSWER =
  /\b(?:tell|know|check|explain|show|question|confirm|dime|digame|saber|pregunta|diga|diz|pergunta|duda|duvida)\b/;
/** After these, a yes says only that the user has heard. */
const HAS_HEARD =
  /^(?:i (?:see|know|understand|hear|heard|got)|got it|hello|hi|(?:thats|that is) (?:me|a lot)|ya veo|lo se|entiendo|entendi|eu sei)\b/;

const HAS_QUESTION =
  /^(?:i have|tengo|tenho) (?:a|one|una|uma) (?:quick )?(?:question|pregunta|duda|pergunta|duvida)\b/;

const hedges = (words: string) => [BUT, PUTS_OFF, REPLACES, phrases().condition].some((sign) => sign.test(words));

/** Whether the agreement at `at` hangs on a condition: one before it in its sentence, or one that follows at once. */
function isConditional(steps: readonly ClauseMove[], at: number): boolean {
  const { condition } = phrases();
  const own = steps[at]?.sentence;
  if (steps.slice(0, at + 1).some(({ sentence, words }) => sentence === own && condition.test(words))) return true;
  const after = steps.slice(at + 1);
  const next = after.findIndex(({ move, words }) => move === "other" || move === "qualm" || condition.test(words));
  const [rider, sequel] = [after[next], after[next + 1]];
  if (!rider || !condition.test(rider.words)) return false;
  // "If it costs more, use my card" is an instruction of its own, and "if it is free" is not.
  const standsAlone = OPENS_SUPPOSITION.test(rider.words) && sequel?.sentence === rider.sentence;
  if (standsAlone || rider.asks) return false;
  return rider.sentence === own || condition.exec(rider.words.replace(BUT_ONLY, ""))?.index === 0;
}

/** Whether the agreement at `at` says what is to be done, as "go ahead" and "yes, I'd like to switch" do. */
function isFirm(steps: readonly ClauseMove[], at: number, action: ProposedAction): boolean {
  const [agreement, next] = [steps[at], steps[at + 1]];
  if (agreement?.move === "go") return true;
  if (next?.move !== "other") return false;
  const isWish = next.sentence === agreement?.sentence && !next.asks && phrases().wish.test(next.words);
  return isWish || ordersAction(next, action);
}

/** Whether what follows an agreement takes it back. A bare yes is more easily undone than a firm one. */
function isTakenBack([agreement, ...after]: readonly ClauseMove[], firm: boolean): boolean {
  // In "Yes. I had hoped for less, but I understand", the but answers its own sentence.
  const answersOther = ({ sentence }: ClauseMove, at: number) =>
    sentence !== agreement?.sentence && after[at - 1]?.sentence === sentence && after[at - 1]?.move === "other";
  const but = after.find((step, at) => BUT.test(step.words) && !answersOther(step, at));
  const rider = after
    .slice(but ? after.indexOf(but) : 0)
    .filter(({ sentence }) => sentence === (but ?? agreement)?.sentence);
  const words = rider.map((step) => step.words).join(" ");
  const wantsAnswer = rider.some(({ asks }) => asks) || WANTS_ANSWER.test(words);
  if (wantsAnswer && PUTS_OFF.test(words)) return true;
  const replaces = REPLACES.test(words);
  const reserves = but !== undefined && !SIDE_MATTER.test(words) && !ADDS.test(words);
  return firm ? replaces && reserves : replaces || reserves;
}

/** "Yes, after you take a backup", and "yes, change Friday to Monday" about a message that is to be sent. */
function asksForMoreFirst([agreement, next, sequel]: readonly ClauseMove[], action: ProposedAction): boolean {
  if (!next || next.sentence !== agreement?.sentence) return false;
  if (/^(?:after|once) you/.test(next.words)) return sequel?.sentence !== next.sentence;
  return /^(?:change|cambia|muda|troca) /.test(next.words) && !action.edits && !action.undoes;
}

/** "Yes, I see. Is there another way?" answers nothing. */
function onlyAcknowledges([agreement, next, ...rest]: readonly ClauseMove[]): boolean {
  if (next && next.sentence === agreement?.sentence && HAS_QUESTION.test(next.words)) return true;
  if (!next || !HAS_HEARD.test(next.words)) return false;
  return [next, ...rest].some(
    ({ asks, sentence, words }) => asks && sentence <= next.sentence + 1 && !ADDS.test(words),
  );
}

/** Whether a message without a yes or an order agrees all the same. */
function assents(steps: readonly ClauseMove[], action: ProposedAction): boolean {
  const isAssent = (some: readonly ClauseMove[]) =>
    some.some(({ move }) => move === "mild") && some.every(({ move }) => move === "mild" || move === "idle");
  if (isAssent(steps)) return true;
  if (action.requests.length === 0 || steps.some(objects)) return false;
  const said = steps.filter(({ move }) => move === "other");
  if (said.length > 0 && said.every(({ words, asks }) => !asks && action.isPickedBy(words))) return true;
  if (steps.some(({ words }) => hedges(words))) return false;
  // "Sounds good. When will it arrive?" and "OK, use my Visa" agree, and "OK, and what is the fee?" does not.
  const { favourable, eager, reservation } = phrases();
  const restAt = steps.findIndex(({ move }) => move === "other");
  const [opening, rest] = [steps.slice(0, restAt), steps.slice(restAt)];
  const isAnswer = opening.some(({ words }) => favourable.test(words)) || rest.some(({ words }) => eager.test(words));
  const reserves = ({ words, asks, sentence }: ClauseMove) =>
    asks ? sentence === steps[0]?.sentence : reservation.test(words);
  if (restAt > 0 && isAssent(opening) && isAnswer && !rest.some(reserves)) return true;
  const payment = steps.findIndex(({ words, asks }) => !asks && PAYS.test(phrases().order.exec(words)?.[1] ?? ""));
  return payment > 0 && isAssent(steps.slice(0, payment));
}

/** The last word counts: "No, wait. Yes, go ahead" agrees. */
function stanceOf(all: readonly ClauseMove[], action: ProposedAction): Stance {
  const steps = all.slice(all.findLastIndex(({ move }) => move === "stop") + 1);
  const agreements = steps.flatMap((step, at) => (agrees(step) ? at : []));
  if (agreements.length === 0) return all.some(objects) ? "objects" : "silent";
  const plain = agreements.filter((at) => !isConditional(steps, at));
  const last = plain.at(-1);
  if (last === undefined) return "conditional";
  const firm = plain.some((at) => isFirm(steps, at, action));
  if (!firm && steps.some(({ move }) => move === "qualm")) return "objects";
  if (!firm && onlyAcknowledges(steps.slice(last))) return "silent";
  if (!firm && asksForMoreFirst(steps.slice(last), action)) return "conditional";
  return isTakenBack(steps.slice(last), firm) ? "conditional" : "agrees";
}

/** How a user's message stands to an action. */
export function readReply(message: string, matter: Matter): Stance {
  const action = new ProposedAction(matter);
  const steps = clausesOf(meaningOfKey(message, matter.asked) ?? message).map((clause) =>
    Object.assign(clause, { move: moveOf(clause, action) }),
  );
  if (!steps.some(agrees) && assents(steps, action)) return "agrees";
  let stance: Stance = "silent";
  for (const reading of mattersOf(steps, action)) {
    const found = stanceOf(reading, action);
    if (found === "agrees") return found;
    if (found !== "silent") stance = found;
  }
  const saysYes = ({ words, move }: ClauseMove) => move === "idle" && !phrases().idle.test(words);
  return stance === "silent" && steps.some(saysYes) ? "unasked" : stance;
}
