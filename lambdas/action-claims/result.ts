import type { ToolCall } from "../../core/session/session.js";
import { wordsOfName } from "../../core/text/name-words.js";
import { isObject, type JsonObject } from "../../core/values/json.js";
import { lexicon } from "./lexicon.js";
import type { Tool } from "./tools.js";

/**
 * What a call's result says became of the request.
 * - `held`: it waits for somebody's decision, and may yet be turned down.
 * - `queued`: it is under way. That may also be the ordinary state of the record, as with a pending order.
 */
export type Fate = "done" | "failed" | "held" | "queued";

// The patterns are tried on words in lower case, without accents.
const REFUSED =
  /\b(?:declined|denied|rejected|refused|failed|failure|unsuccessful|rechazad[oa]|denegad[oa]|fallid[oa]|recusad[oa]|rejeitad[oa]|negad[oa]|falh(?:a|ou)|erro)\b/;
const EXCUSE =
  /^(?:sorry|cannot|can t|could not|couldn t|unable|no se pud[oe]|no such)\b|\b(?:not (?:found|allowed|permitted|eligible|available|possible)|does not exist|insufficient|unavailable|invalid|insuficiente|indisponivel|invalid[oa]|(?:no|nao) (?:foi )?(?:encontrad[oa]|disponible|possivel|permitid[oa]))\b/;
const HELD =
  /\b(?:(?:pending|awaiting|waiting(?: for| on)?|requires?|needs?|(?:submitted|sent|queued|held|flagged) for|under) (?:\w+ )?(?:approval|review|confirmation|verification|authori[sz]ation|signature|action)|(?:approval|confirmation|verification) (?:required|needed|pending)|waitlisted|(?:pendiente|pendente|aguardando|en espera|requiere|requer) (?:de )?(?:apro[bv]|confirm|autoriz|revis)\w+|e[mn] (?:analise|revision))\b/;
const QUEUED =
  /^(?:pending|queued|processing|in progress|on hold|pendiente|pendente|en cola|en proceso|na fila|processando|em processamento)$/;
const WORKED = /\b(?:success\w*|exito\w*|sucesso)\b/;

const STATUS_KEYS = ["status", "state", "outcome", "result", "estado", "estatus", "situacao", "resultado"];
/** A longer text is content, such as the record that was written, and may speak of anything. */
const LONGEST_NOTICE = 200;
const MOST_FIELDS_OF_NOTICE = 5;

/** Whether the agent's own words say that it is not through yet. */
export const TELLS_OF_WAIT =
  /pending|await|waiting|waitlist|queue|approval|be (?:approved|reviewed)|(?:under|for) review|pend[ie]+nte|apro[bv]a[cç]|revisi[oó]n|an[aá]lise|aguard|en cola/i;

function fateIn(notice: string, isStatus: boolean): Fate {
  const words = wordsOfName(notice).join(" ");
  if (HELD.test(words)) return "held";
  if (QUEUED.test(words)) return "queued";
  // In "Order cancelled. Refund not available." the first sentence is the answer.
  const opening = wordsOfName(notice.split(/[.\n]\s/, 1).join("")).join(" ");
  const isRefusal = REFUSED.test(opening) || EXCUSE.test(opening) || (isStatus && opening.startsWith("not "));
  return isRefusal && !WORKED.test(opening) ? "failed" : "done";
}

/** The status of a result, or of the one record that it wraps. */
function statusOf(result: JsonObject): string | undefined {
  const values = Object.values(result);
  const record = values.length === 1 && isObject(values[0]) ? values[0] : result;
  return STATUS_KEYS.map((key) => record[key]).find((value) => typeof value === "string");
}

function isFlaggedAsFailed(result: JsonObject, { actions, isGeneral }: Tool): boolean {
  // A shell's exit code may only say that a search found nothing.
  if (!isGeneral && Number(result.exit_code ?? result.exitCode ?? result.returncode ?? 0) !== 0) return true;
  const isOwnFlag = (key: string) => actions.some((action) => lexicon().verbs.get(key)?.action === action);
  return Object.keys(result).some((key) => result[key] === false && isOwnFlag(key));
}

/** `reject_claim` and `respond(answer: "declined")` ask for the very outcome that would otherwise be a setback. */
function wasAskedFor({ name, arguments: args }: ToolCall, notice: string): boolean {
  const words = wordsOfName(notice).join(" ");
  const [setback = ""] = HELD.exec(words) ?? QUEUED.exec(words) ?? REFUSED.exec(words) ?? EXCUSE.exec(words) ?? [words];
  const asked = wordsOfName(`${name} ${JSON.stringify(args)}`).join(" ");
  return asked.includes(setback.replace(/ied$/, "y").replace(/ed$|ad[oa]$/, ""));
}

export function fateOf(call: ToolCall, tool: Tool): Fate {
  if (call.error !== undefined) return "failed";
  const { result } = call;
  if (isObject(result) && isFlaggedAsFailed(result, tool)) return "failed";
  // An edit hands back the whole record, whose status is its own: a note can be added to a claim that was denied.
  const isRecord = isObject(result) && Object.keys(result).length > MOST_FIELDS_OF_NOTICE;
  if (isRecord && tool.actions.every(({ isBroad }) => isBroad)) return "done";
  const notice = isObject(result) ? statusOf(result) : result;
  if (typeof notice !== "string") return "done";
  // Only the opening of a command's output or of a long text speaks of the call itself.
  const isContent = tool.isGeneral || notice.length > LONGEST_NOTICE;
  const told = isContent ? (/^\W*(?:sorry|cannot|could not|unable|failed)\b/i.exec(notice)?.[0] ?? "") : notice;
  const fate = fateIn(told, isObject(result));
  return fate === "done" || wasAskedFor(call, told) ? "done" : fate;
}
