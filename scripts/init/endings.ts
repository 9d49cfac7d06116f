import { mask } from "../../core/pii/mask.js";
import { messageIn } from "../../core/session/answer-tools.js";
import { MARKER } from "../../core/session/closing.js";
import { type Conversation, finalCallsOf, isSilent } from "../../core/session/endings.js";
import type { Session, ToolCall } from "../../core/session/session.js";
import { withoutGatewayPrefix } from "../../core/session/tool-names.js";
import { asObject } from "../../core/values/json.js";

/** Fewer sessions than this may have ended so by accident. */
const LEAST_SESSIONS = 3;
/** A sign of the end is seldom seen anywhere else. A tool that crashed some runs is also called in many sound ones. */
const LEAST_SHARE_AT_THE_END = 0.8;
const MOST_TRACKED = 1000;
/** A word in capitals that ends a message, as AutoGen's `TERMINATE` does, or a command such as `/quit`. */
const SIGN_OFF = /(?<!\S)(?:[A-Z][A-Z_]{2,30}|\/[a-z]{2,12})(?=\s*$)/;
const COURTESY_OR_CONSENT = /^(?:YES|OKAY|NOW|PLEASE|HELP|ASAP|SIM|THANKS|CONFIRM(?:ED)?)$/;
const HANDS_OFF =
  /hand_?(?:off|over)|escalat|to_?(?:a_)?(?:human|agent|live)|end_?(?:call|chat|conversation|session)|hang_?up/i;

const GIVES_ANSWER = /answer|final|finish|complet|respon|reply/i;

/** Taken for a hand-off, such a call would let all that it tells the user go unchecked. */
function speaksToUser(call: ToolCall): boolean {
  if (HANDS_OFF.test(call.name)) return false;
  const hasArguments = Object.keys(asObject(call.arguments)).length > 0;
  return messageIn(call) !== undefined || (hasArguments && GIVES_ANSWER.test(call.name));
}

/** A harness writes all its signs alike, so beside a frequent `###STOP###` a rare `###ABORT###` is no accident. */
function familyOf(sign: string): string {
  return /^(\W+)\w[\w -]*(\W+)$/.exec(sign)?.slice(1).join(" ") ?? sign;
}

/** How often each sign was seen, and how often at an end without an answer. */
class Signs {
  private readonly seen = new Map<string, { all: number; atTheEnd: number }>();

  add(sign: string, isAtTheEnd: boolean): void {
    if (!this.seen.has(sign) && this.seen.size >= MOST_TRACKED) return;
    const times = this.seen.get(sign) ?? { all: 0, atTheEnd: 0 };
    times.all++;
    if (isAtTheEnd) times.atTheEnd++;
    this.seen.set(sign, times);
  }

  ofTheEnd(): string[] | undefined {
    const ending = [...this.seen].filter(([, { all, atTheEnd }]) => atTheEnd >= all * LEAST_SHARE_AT_THE_END);
    const steady = ending.filter(([, { atTheEnd }]) => atTheEnd >= LEAST_SESSIONS);
    const families = new Set(steady.map(([sign]) => familyOf(sign)));
    const signs = ending
      .filter(([sign]) => families.has(familyOf(sign)))
      .sort(([, a], [, b]) => b.atTheEnd - a.atTheEnd)
      .flatMap(([sign]) => (mask(sign) === sign && !sign.includes("*") ? sign : []));
    return signs.length > 0 ? signs : undefined;
  }
}

function tokensIn(message: string): Set<string> {
  const signOff = SIGN_OFF.exec(message.slice(-40))?.[0];
  const markers = message.match(MARKER) ?? [];
  return new Set(signOff && !COURTESY_OR_CONSENT.test(signOff) ? [...markers, signOff] : markers);
}

/** Finds the tokens that close sessions, the tools that end them, and the tools that give answers. */
export class EndingsSeen {
  private readonly tokens = new Signs();
  private readonly tools = new Signs();
  private readonly answerTools = new Signs();

  add({ turns }: Session): void {
    for (const [at, turn] of turns.entries()) {
      const closes = at > 0 && at === turns.length - 1 && isSilent(turn);
      for (const token of tokensIn(turn.input ?? "")) this.tokens.add(token, closes);
      const final = finalCallsOf(turn);
      for (const call of turn.toolCalls) {
        const name = withoutGatewayPrefix(call.name);
        const isFinal = final.includes(call);
        if (speaksToUser(call)) this.answerTools.add(name, isFinal);
        // Agents may or may not say a last word after a hand-off, so its name tells more than the share does.
        else if (isFinal || !HANDS_OFF.test(name)) this.tools.add(name, isFinal);
      }
    }
  }

  draft(): Conversation | undefined {
    const [closing, endsWith] = [this.tokens.ofTheEnd(), this.tools.ofTheEnd()];
    const answersWith = this.answerTools.ofTheEnd();
    return closing || endsWith || answersWith ? { closing, endsWith, answersWith } : undefined;
  }
}
