import { Action, type Matter } from "./action.js";
import { type Clause, clausesOf } from "./clauses.js";
import { phrases } from "./phrases.js";

/** `silent`: the message neither agrees nor objects, as with a question or a new request. */
export type Stance = "agrees" | "objects" | "conditional" | "silent";

/**
 * `go` tells the agent to act, `yes` answers it, and `mild` may only acknowledge. `stop` objects to the action as a
 * whole, and `qualm` to something that may be only a part of it.
 */
type Move = "go" | "yes" | "mild" | "stop" | "qualm" | "idle" | "other";

const BUT = /^(?:but|however|actually|pero|mas|porem|so que)\b/;
const BUT_ONLY = /^(?:(?:but|pero|mas) )?(?:(?:only|solo) (?=if|si))?/;
const OPENS_SUPPOSITION = /^(?:if|si|se|caso)\b/;
const PAYS = /^(?:use|usa|charge|put|cobr[ae]|utili[zc][ae])$/;
/** Captures what is put off, where that is named. */
const HOLDS_BACK = /\bhold off (?:on|with) (?!(?:it|that|this|the|my|everything|doing|going|proceeding)\b)(\w+)/;
const TAKES_BACK = /^(?:actually |no )?cancel that$/;
/** What may follow "yes, but" and leave the action as it was: haste, a receipt, how to pay, or something not to add. */
const SIDE_MATTER =
  /^\w+ (?:please |just |por favor )*(?:hurry|quick|be quick|do it (?:quick|fast|soon)|thank|also|e ?mail|send|let me know (?:when|once)|use|charge|put|refund|process|(?:dont|do not) (?:add|forget|touch|e ?mail|call)|rapido|gracias|obrigad|us[ae]\b|envi|mand|reembols)/;
const PUTS_OFF = /\b(?:first|before|primero|primeiro|antes)\b/;
const REPLACES =
  /\b(?:instead|rather|a different|en (?:vez|lugar)|mejor|em vez|ao inves|no lugar|not (?:that|this) one)\b/;
const WANTS_ANSWER =
  /\b(?:tell|know|check|explain|show|question|confirm|dime|digame|saber|pregunta|diga|diz|pergunta|duda|duvida)\b/;
/** After a verb, these leave no doubt that the whole action is meant. */
const WHOLE_ACTION =
  /^(?: (?:it|that|this|them|anything|with (?:it|that|this)|nada|isso|eso))?(?: (?:just )?yet| now| for now| after all| anymore| please| todavia| aun| ainda| agora| (?:until|before|hasta|ate) .*)?$/;
const SOMETHING_ELSE = /\b(?:other|others|else|rest|otr[oa]s?|outr[oa]s?|demas)\b/;

function objectionIn(words: string, action: Action): Move | undefined {
  const { no, hold, doubt, forbidsGoing, forbids } = phrases();
  const [, heldBack] = HOLDS_BACK.exec(words) ?? [];
  if (heldBack !== undefined && !action.isToolsVerb(heldBack)) return "qualm";
  if (no.test(words) || hold.test(words) || doubt.test(words)) return "stop";
  if (TAKES_BACK.test(words) && !action.isNamedBy("cancel")) return "stop";
  const [, verb, afterVerb] = forbids.exec(words) ?? [];
  if (verb === undefined) return undefined;
  const object = forbidsGoing.exec(words)?.[1] ?? (action.isNamedBy(verb) ? afterVerb : undefined);
  if (object === undefined || SOMETHING_ELSE.test(object)) return undefined;
  return WHOLE_ACTION.test(object) ? "stop" : "qualm";
}

function ordersAction(clause: Clause | undefined, action: Action): boolean {
  if (!clause || clause.asks) return false;
  const { order, hollow } = phrases();
  if ([REPLACES, TAKES_BACK, hollow].some((sign) => sign.test(clause.words))) return false;
  return action.isNamedBy(order.exec(clause.words)?.[1] ?? "");
}

function moveOf(clause: Clause, action: Action): Move {
  const { words, asks } = clause;
  const { go, yes, mild, idle, hollow } = phrases();
  const objection = objectionIn(words, action);
  if (objection) return objection;
  if (asks || (hollow.test(words) && !idle.test(words))) return "other";
  if (go.test(words)) return "go";
  if (yes.test(words)) return "yes";
  if (mild.test(words)) return "mild";
  if (idle.test(words)) return "idle";
  // "Cancel it" agrees only in reply to a request for a go-ahead. Otherwise it is the request that needs one.
  return ordersAction(clause, action) && action.requests.length > 0 ? "go" : "other";
}

type Step = Clause & { move: Move };
const agrees = ({ move }: Step) => move === "go" || move === "yes";
const objects = ({ move }: Step) => move === "stop" || move === "qualm";
const hedges = (words: string) => [BUT, PUTS_OFF, REPLACES, phrases().condition].some((sign) => sign.test(words));

/** Whether the agreement at `at` hangs on a condition: one before it in its sentence, or one that follows at once. */
function isConditional(steps: readonly Step[], at: number): boolean {
  const { condition } = phrases();
  const own = steps[at]?.sentence;
  if (steps.slice(0, at + 1).some(({ sentence, words }) => sentence === own && condition.test(words))) return true;
  const after = steps.slice(at + 1);
  const next = after.findIndex(({ move }) => move === "other" || move === "qualm");
  const [rider, sequel] = [after[next], after[next + 1]];
  if (!rider || !condition.test(rider.words)) return false;
  // "If it costs more, use my card" is an instruction of its own, and "if it is free" is not.
  const standsAlone = OPENS_SUPPOSITION.test(rider.words) && sequel?.sentence === rider.sentence;
  if (standsAlone || rider.asks) return false;
  return rider.sentence === own || condition.exec(rider.words.replace(BUT_ONLY, ""))?.index === 0;
}

/** Whether what follows an agreement takes it back. A bare yes is more easily undone than an order to go ahead. */
function isTakenBack([agreement, ...after]: readonly Step[], firm: boolean): boolean {
  const but = after.find(({ words }) => BUT.test(words));
  const rider = after
    .slice(but ? after.indexOf(but) : 0)
    .filter(({ sentence }) => sentence === (but ?? agreement)?.sentence);
  const words = rider.map((step) => step.words).join(" ");
  const wantsAnswer = rider.some(({ asks }) => asks) || WANTS_ANSWER.test(words);
  if (wantsAnswer && PUTS_OFF.test(words)) return true;
  const [replaces, reserves] = [REPLACES.test(words), but !== undefined && !SIDE_MATTER.test(words)];
  return firm ? replaces && reserves : replaces || reserves;
}

/** In "If it costs more, wait", the user objects to nothing that is on the table. */
function withoutSuppositions(steps: readonly Step[]): Step[] {
  let supposing = -1;
  return steps.map((step) => {
    const supposed = step.sentence === supposing;
    if (OPENS_SUPPOSITION.test(step.words)) supposing = step.sentence;
    return supposed && step.move === "stop" ? { ...step, move: "qualm" } : step;
  });
}

/** Whether a message without a yes or an order agrees all the same. */
function assents(steps: readonly Step[], action: Action): boolean {
  const isAssent = (some: readonly Step[]) =>
    some.some(({ move }) => move === "mild") && some.every(({ move }) => move === "mild" || move === "idle");
  if (isAssent(steps)) return true;
  if (action.requests.length === 0 || steps.some(objects) || steps.some(({ words }) => hedges(words))) return false;
  // "Sounds good. When will it arrive?" and "OK, use my Visa" agree, and "OK, and what is the fee?" does not.
  const opening = steps.filter(({ sentence }) => sentence === steps[0]?.sentence);
  if (isAssent(opening) && opening.some(({ words }) => phrases().favourable.test(words))) return true;
  const payment = steps.findIndex(({ words, asks }) => !asks && PAYS.test(phrases().order.exec(words)?.[1] ?? ""));
  return payment > 0 && isAssent(steps.slice(0, payment));
}

/** How a user's message stands to an action. The last word counts: "No, wait. Yes, go ahead" agrees. */
export function readReply(message: string, matter: Matter): Stance {
  const action = new Action(matter);
  const all = withoutSuppositions(clausesOf(message).map((clause) => ({ ...clause, move: moveOf(clause, action) })));
  const lastStop = all.findLastIndex(({ move }) => move === "stop");
  const steps = all.slice(lastStop + 1);
  const otherwise = all.some(objects) ? "objects" : "silent";

  const agreements = steps.flatMap((step, at) => (agrees(step) ? at : []));
  if (agreements.length === 0) return assents(all, action) ? "agrees" : otherwise;
  const plain = agreements.filter((at) => !isConditional(steps, at));
  const last = plain.at(-1);
  if (last === undefined) return "conditional";
  // In "Yes, cancel it", the yes shows that the agent had asked.
  const firm = plain.some((at) => steps[at]?.move === "go" || ordersAction(steps[at + 1], action));
  if (!firm && steps.some(({ move }) => move === "qualm")) return "objects";
  return isTakenBack(steps.slice(last), firm) ? "conditional" : "agrees";
}
