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
const OPENS_WITH_EXCUSE = /^\W*(?:sorry|cannot|can't|could not|couldn't|unable|failed|no se pudo|não foi possível)\b/i;
const WORKED = /\b(?:success\w*|exito\w*|sucesso)\b/;

const STATUS_KEYS = ["status", "state", "outcome", "result", "estado", "estatus", "situacao", "resultado"];
/** A longer text is content, such as the record that was written, and may speak of anything. */
const LONGEST_NOTICE = 200;
const MOST_FIELDS_OF_NOTICE = 5;

/** Whether the agent's own words say that it is not through yet. */
export const TELLS_OF_WAIT =
  /pending|await|waiting|waitlist|queue|approval|be (?:approved|reviewed)|(?:under|for) review|pend[ie]+nte|apro[bv]a[cç]|revisi[oó]n|an[aá]lise|aguard|en cola/i;

/** Whether words tell of something done, as "Deleted 4" does before "invalid rows". */
const tellsOfDeed = (words: string) =>
  WORKED.test(words) || words.split(" ").some((word) => lexicon().verbs.get(word)?.form === "participle");

/** The setback that a status or a short text tells of, and the words that do. */
function setbackIn(notice: string, isStatus: boolean): { fate: Fate; words: string } | undefined {
  const all = wordsOfName(notice).join(" ");
  const [held] = HELD.exec(all) ?? [];
  if (held) return { fate: "held", words: held };
  if (QUEUED.test(all)) return { fate: "queued", words: all };
  if (isStatus && all.startsWith("not ")) return { fate: "failed", words: all };
  const refusal = REFUSED.exec(all) ?? EXCUSE.exec(all);
  if (!refusal) return undefined;
  const before = all.slice(0, refusal.index);
  return tellsOfDeed(before) && !/\b(?:not?|nao|but|pero|mas)\b/.test(before)
    ? undefined
    : { fate: "failed", words: refusal[0] };
}

/** The status of a result, or of the one record that it wraps. */
function statusOf(result: JsonObject): string | undefined {
  const values = Object.values(result);
  const record = values.length === 1 && isObject(values[0]) ? values[0] : result;
  return STATUS_KEYS.map((key) => record[key]).find((value) => typeof value === "string");
}

/** Beside other fields, a `message` may be the one that the call sent. */
function loneMessageOf(result: JsonObject): unknown {
  return Object.keys(result).length === 1 ? (result.message ?? result.mensaje ?? result.mensagem) : undefined;
}

function isFlaggedAsFailed(result: JsonObject, { actions, isGeneral }: Tool): boolean {
  // A shell's exit code may only say that a search found nothing.
  if (!isGeneral && Number(result.exit_code ?? result.exitCode ?? result.returncode ?? 0) !== 0) return true;
  const isOwnFlag = (key: string) => actions.some((action) => lexicon().verbs.get(key)?.action === action);
  return Object.keys(result).some((key) => result[key] === false && (WORKED.test(key) || isOwnFlag(key)));
}

/** `reject_claim` and `respond(answer: "declined")` ask for the very outcome that would otherwise be a setback. */
function wasAskedFor({ name, arguments: args }: ToolCall, setback: string): boolean {
  const stem = setback.replace(/ied$/, "y").replace(/ed$|ad[oa]$/, "");
  return wordsOfName(`${name} ${JSON.stringify(args)}`)
    .join(" ")
    .includes(stem);
}

export function fateOf(call: ToolCall, tool: Tool): Fate {
  if (call.error !== undefined) return "failed";
  const { result } = call;
  if (isObject(result) && isFlaggedAsFailed(result, tool)) return "failed";
  // An edit hands back the whole record, whose status is its own: a note can be added to a claim that was denied.
  const isRecord = isObject(result) && Object.keys(result).length > MOST_FIELDS_OF_NOTICE;
  if (isRecord && tool.actions.every(({ isBroad }) => isBroad)) return "done";
  const status = isObject(result) ? statusOf(result) : undefined;
  const notice = status ?? (isObject(result) ? loneMessageOf(result) : result);
  if (typeof notice !== "string") return "done";
  // Only the opening of a command's output or of a long text speaks of the call itself.
  if (tool.isGeneral || notice.length > LONGEST_NOTICE) return OPENS_WITH_EXCUSE.test(notice) ? "failed" : "done";
  const setback = setbackIn(notice, status !== undefined);
  return setback && !wasAskedFor(call, setback.words) ? setback.fate : "done";
}
