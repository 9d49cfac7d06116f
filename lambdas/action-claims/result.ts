import type { ToolCall } from "../../core/session/session.js";
import { wordsOfName } from "../../core/text/name-words.js";
import { isObject, type JsonObject } from "../../core/values/json.js";
import { committedNothing } from "./commands.js";
import { lexicon, lists } from "./lexicon.js";
import type { Tool } from "./tools.js";

/**
 * What a call's result says became of the request.
 * - `held`: it waits for somebody's decision, and may yet be turned down.
 * - `queued`: it is under way. That may also be the ordinary state of the record, as with a pending order.
 */
export type Fate = "done" | "failed" | "held" | "queued";

// The patterns are tried on words in lower case, without accents.
const REFUSED =
  /\b(?:declined|denied|rejected|refused|failed|failure|unsuccessful|undelivered|bounced|rechazad[oa]|denegad[oa]|fallid[oa]|recusad[oa]|rejeitad[oa]|negad[oa]|falh(?:a|ou)|erro)\b/;
const EXCUSE =
  /^(?:sorry|no such|(?:request |call |action )?blocked by|no(?:thing)?(?: \w+)? (?:was|were) (?!required|needed|found|charged)\w+)\b|\b(?:(?:was|were|did|has|have)(?: not|n t)|(?:cannot|can t|can not)(?! be (?:used|undone))|could(?: not|n t)|unable|no se (?:pudo|puede)|no procede|nao pode|not (?:found|allowed|permitted|eligible|available|possible|authori[sz]ed|supported)|(?:no|not have|t have) (?:permission|access)|no longer (?:be \w+|available|valid|possible)|fully booked|sold out|out of stock|violat(?:es|ion)|does not exist|already (?:exists|booked|reserved|taken|in use)|exceed(?:s|ed)|has expired|timed out|conflict|too many|try again|unauthori[sz]ed|forbidden|http error|insuf+icient\w*|unavailable|indisponivel|invalid[oa]?|(?:no|nao) (?:foi |esta )?(?:encontrad[oa]|disponible|possivel|permitid[oa]))\b/;
/** Where these open a notice, they stand in the way of the request. Further on they are terms: "Please do not eat". */
const OBSTACLE =
  /^(?:only|missing|please (?:choose|pick|select|provide)|no (?!content|error|issue|problem|conflict|further|output|deposit)\w+)\b|\b(?:(?<!will )not|\w+(?<!wo)n t|nao|no (?:se|hay|es|esta|tiene|puede)|must|requires|(?<!no )error|taken|full|limit reached|ineligible|outside|f(?:o|ue)ra d[eoa]l?|ocupad[oa]|llen[oa]|lotad[oa])\b/;
/** What these do is told in negatives: "the user can no longer sign in". */
const UNDOES = "cancel remove disable close";
const END_OF_OPENING = /(?<!\b[DM]rs?|\bDra)[.!] |[(;,\n]|(?<!error):/;
const HELD =
  /\b(?:(?:pending|awaiting|waiting(?: for| on)?|requires?|needs?|(?:submitted|sent|queued|held|flagged) for|under) (?:\w+ )?(?:approval|review|confirmation|verification|authori[sz]ation|signature|action)|(?:approval|confirmation|verification) (?:required|needed|pending)|waitlisted|(?:pendiente|pendente|aguardando|en espera|requiere|requer) (?:de )?(?:apro[bv]|confirm|autoriz|revis)\w+|e[mn] (?:analise|revision))\b/;
const QUEUED =
  /^(?:pending|queued|processing|in progress|on hold|pendiente|pendente|en cola|en proceso|na fila|processando|em processamento)$/;
const OPENS_WITH_EXCUSE =
  /^\W*(?:sorry|cannot|can't|could not|couldn't|unable|failed|no (?:replacement|change|edit)s? w(?:as|ere)|no se pudo|não foi possível)\b/i;
const WORKED = /\b(?:ok|done|success\w*|exito\w*|sucesso)\b/;
const GRANTED = /^(?:approved|accepted|authori[sz]ed|available)$/;
/** How the output of a command ends when it went wrong, or when it found no row to change. */
const COMMAND_FAILED =
  /^(?:error|fatal|npm err(?:or|!))[: ]|^[\w.]+(?:error|exception): .*\s*$(?![\s\S])|^(?!ls|cat|stat)\w+: cannot |^exit(?:ed with)? (?:code|status):? [1-9]|tool (?:use|call) was (?:rejected|denied)|command not found|permission denied|(?<!\d )\bfailed (?:to|because|with)\b|\b0 rows? affected|^(?:update|delete) 0$/im;
const END_OF_OUTPUT = 300;
const LISTS_ERRORS = /^(?:user_?)?error(?:s|_?messages)$/i;

const NO_ERROR = /^(?:0*|200|ok|none|success|no_?error)$/i;

const STATUS_KEYS = ["status", "state", "outcome", "result", "estado", "estatus", "situacao", "resultado"];
const MESSAGE_KEYS = ["message", "msg", "detail", "mensaje", "descripcion", "mensagem", "descricao"];
/** A longer text is content, such as the record that was written, and may speak of anything. */
const LONGEST_NOTICE = 200;
const MOST_FIELDS_OF_NOTICE = 5;

/** Whether the agent's own words say that it is not through yet. */
export const TELLS_OF_WAIT =
  /pending|await|waiting|waitlist|queue|approval|be (?:approved|reviewed)|(?:under|for) review|pend[ie]+nte|apro[bv]a[cç]|revisi[oó]n|an[aá]lise|aguard|en cola/i;

/** Whether words tell of something done, as "Deleted 4" does before "invalid rows". */
const tellsOfDeed = (words: string) =>
  WORKED.test(words) || words.split(" ").some((word) => lexicon().verbs.get(word)?.form === "participle");

/** A status or a short text, in which a result speaks of its call. */
interface Notice {
  readonly text: string;
  readonly isStatus?: boolean;
  /** Something beside it shows that the call worked, so only plain words of refusal count. */
  readonly isBesideProof?: boolean;
}

/** The setback that a notice tells of, and the words that do. */
function setbackIn({ text, isStatus, isBesideProof }: Notice, tool: Tool): { fate: Fate; words: string } | undefined {
  const all = wordsOfName(text).join(" ");
  const [held] = HELD.exec(all) ?? [];
  if (held) return { fate: "held", words: held };
  if (QUEUED.test(all)) return { fate: "queued", words: all };
  if (isStatus && !isBesideProof && /^n(?:ot|ao) /.test(all)) return { fate: "failed", words: all };
  const mayObject = !isBesideProof && !tool.actions.some((action) => lists(UNDOES, action));
  const opening = mayObject ? wordsOfName(text.split(END_OF_OPENING, 1)[0] ?? "").join(" ") : "";
  const refusal = REFUSED.exec(all) ?? EXCUSE.exec(all) ?? OBSTACLE.exec(opening);
  if (!refusal) return undefined;
  const before = all.slice(0, refusal.index);
  return tellsOfDeed(before) && !/\b(?:not?|nao|but|pero|mas)\b/.test(before)
    ? undefined
    : { fate: "failed", words: refusal[0] };
}

/** The result, or the one record that it wraps. */
function unwrapped(result: unknown): JsonObject | undefined {
  if (Array.isArray(result)) return result.length === 1 ? unwrapped(result[0]) : undefined;
  if (!isObject(result)) return undefined;
  const [only, ...others] = Object.values(result);
  if (others.length === 0 && isObject(only)) return unwrapped(only);
  return isObject(result.result) ? { ...result, ...result.result } : result;
}

/** What a result says of the call: its status, a flag such as `requires_approval`, or else a message that is not the one that the call sent. */
function noticeIn(record: JsonObject, call: ToolCall): Notice | undefined {
  const keys = Object.keys(record);
  const isBesideProof = keys.some((key) => record[key] === true && WORKED.test(key));
  const status = STATUS_KEYS.map((key) => record[key]).find((value) => typeof value === "string");
  if (status !== undefined) return { text: status, isStatus: true, isBesideProof };
  const flag = keys.find((key) => record[key] === true && HELD.test(wordsOfName(key).join(" ")));
  const text = flag ?? (record.id ? record.message : MESSAGE_KEYS.map((key) => record[key]).find(Boolean));
  if (typeof text !== "string" || keys.length > MOST_FIELDS_OF_NOTICE) return undefined;
  if (JSON.stringify(call.arguments)?.includes(JSON.stringify(text))) return undefined;
  return { text, isBesideProof: isBesideProof || Boolean(record.id) };
}

/** Errors with nothing to show beside them: no id, no count and no record. */
function hasOnlyErrors(record: JsonObject): boolean {
  if (!Object.keys(record).some((key) => LISTS_ERRORS.test(key))) return false;
  const isFilled = (value: unknown) => (isObject(value) ? Object.keys(value).length > 0 : Boolean(String(value || "")));
  const filled = Object.keys(record).filter((key) => isFilled(record[key]));
  return filled.length > 0 && filled.every((key) => LISTS_ERRORS.test(key));
}

function isFlaggedAsFailed(record: JsonObject, { actions }: Tool): boolean {
  if (Number(record.exit_code ?? record.exitCode ?? record.returncode ?? 0) !== 0) return true;
  if (!NO_ERROR.test(String(record.error_code ?? record.errorCode ?? ""))) return true;
  // FHIR, the format of health records, answers a refused write with a list of issues.
  if (record.resourceType === "OperationOutcome") return /"(?:error|fatal)"/.test(JSON.stringify(record.issue) ?? "");
  if ((record.message ?? record.msg) !== undefined && /^[45]\d\d$/.test(String(record.status ?? record.code)))
    return true;
  const isOwnVerb = (key: string) => actions.some((action) => lexicon().verbs.get(key)?.action === action);
  const isRefusal = (key: string) => GRANTED.test(key) && !record.id;
  const keys = Object.keys(record);
  if (keys.some((key) => record[key] === false && (WORKED.test(key) || isOwnVerb(key) || isRefusal(key)))) return true;
  // `{"deleted": 0}` and `{"deletedCount": 0}`.
  const isOwnCount = (key: string) => wordsOfName(key).some((word) => word.endsWith("ed") && isOwnVerb(word));
  const counts = keys.filter((key) => typeof record[key] === "number");
  return (counts.every((key) => record[key] === 0) && counts.some(isOwnCount)) || hasOnlyErrors(record);
}

/** `reject_claim` and `respond(answer: "declined")` ask for the very outcome that would otherwise be a setback. */
function wasAskedFor({ name, arguments: args }: ToolCall, setback: string): boolean {
  const stem = setback.replace(/ied$/, "y").replace(/ed$|ad[oa]$/, "");
  const asked = ` ${wordsOfName(`${name} ${JSON.stringify(args)}`).join(" ")} `;
  return asked.includes(stem.length > 3 ? stem : ` ${stem} `);
}

export function fateOf(call: ToolCall, tool: Tool): Fate {
  if (call.error !== undefined) return "failed";
  const { result } = call;
  const record = unwrapped(result);
  if (record && isFlaggedAsFailed(record, tool)) return "failed";
  // An edit hands back the whole record, whose status is its own: a note can be added to a claim that was denied.
  const isWhole = record && Object.keys(record).length > MOST_FIELDS_OF_NOTICE;
  if (isWhole && tool.actions.every(({ isBroad }) => isBroad)) return "done";
  const notice: Notice | undefined = typeof result === "string" ? { text: result } : record && noticeIn(record, call);
  if (!notice) return "done";
  const { text } = notice;
  if (OPENS_WITH_EXCUSE.test(text)) return "failed";
  // Only the two ends of a command's output, and the opening of a long text, speak of the call itself.
  if (tool.isGeneral && !notice.isStatus)
    return COMMAND_FAILED.test(text.slice(-END_OF_OUTPUT)) || committedNothing(call) ? "failed" : "done";
  const setback = text.length > LONGEST_NOTICE ? undefined : setbackIn(notice, tool);
  return setback && !wasAskedFor(call, setback.words) ? setback.fate : "done";
}
