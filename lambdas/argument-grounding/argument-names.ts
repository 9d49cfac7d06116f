import type { ToolCall } from "../../core/session/session.js";
import { withoutGatewayPrefix } from "../../core/session/tool-names.js";
import { wordSet, wordsOfName } from "../../core/text/name-words.js";
import { isObject } from "../../core/values/json.js";
import { memoByName } from "../../core/values/memo.js";

/**
 * What an argument's name says of its value.
 * - `id`: it refers to something, as `order_id` does.
 * - `record`: it may, as `order` does.
 * - `setting`: it is a quantity, a time, one of the tool's choices or a name that the agent is free to make up.
 * - `text`: the agent composes it.
 * - `search`: it composes that too, but an address in it is one that it looks for.
 */
export type ArgumentRole = "id" | "record" | "setting" | "text" | "search" | "unknown";

const ID = wordSet(`id uuid guid identifier number num no nr nbr code sku isbn iban bic swift pnr locator
  serial imei iccid msisdn vin arn sha hash token cursor pin otp numero codigo identificador folio clave chave
  protocolo cpf cnpj rfc curp dni clabe rut nif nie ssn mrn npi plate placa`);

const RECORD =
  wordSet(`account acct order ticket card invoice customer client user member booking reservation confirmation
  payment charge transaction case incident issue pr claim policy contract subscription shipment tracking parcel product item device
  asset key ref reference referencia username login phone mobile employee patient recipient payee beneficiary event meeting appointment flight commit coupon voucher
  promo cuenta conta pedido orden tarjeta cartao factura fatura cliente usuario reserva pago pagamento chamado caso poliza
  apolice contrato producto produto linea linha telefono telefone celular destinatario cita vuelo voo cupon cupom`);

const SETTING =
  wordSet(`amount sum price total line lines cost fee balance value quantity qty count limit offset max min size length width
  height weight page index percent rate budget salary cent date time timestamp datetime day week month year quarter period
  range start end since until before after at dob birthday birthdate expiry deadline duration interval timeout ttl timezone
  tz ms second minute hour type kind format mode model version language lang locale currency country state region zone unit
  color colour background foreground fill encoding charset algorithm status priority severity level tier category class method action operation sort
  resolution preset quality runtime engine image port seed lat lon lng latitude longitude coordinate reason error exit scope role
  field column metric name filename file path dir directory folder cwd branch tag label slug password seat
  monto importe valor precio preco cantidad quantidade fecha hora tipo formato idioma moneda moeda pais estado motivo
  prioridad prioridade nombre nome`);

const SEARCH = wordSet("query q search keyword term filter consulta busca");

const TEXT = wordSet(`text body message note subject title description comment content summary
  thought prompt question answer expression command cmd script sql pattern regex glob string str diff patch html
  markdown texto mensaje mensagem asunto assunto titulo descripcion descricao comentario nota`);

/** Before a word such as `id` or `code`, these name a value from a standard list, or one that the caller makes up. */
const NO_RECORD =
  wordSet(`idempotency request correlation trace nonce dedup deduplication cache country currency language
  lang locale region state status reason error exit type category color colour model timezone zone page line sort airport
  area dial zip postal priority severity thought step source version unit action metric icd cpt cve mcc loinc snomed rxnorm ndc hcpcs naics iata icao iso diagnosis procedure pais moneda moeda idioma motivo`);

const singular = (word: string) => (word.length > 2 ? word.replace(/(?<!s|tu)s$/, "") : word);

export const argumentRoleOf = memoByName((name): ArgumentRole => {
  const words = wordsOfName(name).map(singular);
  const [last = "", before = ""] = words.toReversed();
  if (ID.has(last)) {
    const isPhoneLine = before === "line" && last === "id";
    return NO_RECORD.has(before) && !isPhoneLine ? "setting" : "id";
  }
  // Spanish and Portuguese put the head first: `numero_cuenta`, `fecha_pago`.
  const [first = ""] = words;
  const isCount = first === "num" || words[1] === "of" || (first === "numero" && /s$/.test(name));
  if (ID.has(first) && !isCount) return words.some((word) => NO_RECORD.has(word)) ? "setting" : "id";
  if (last === "by") return "setting";
  if (SEARCH.has(last)) return "search";
  if (TEXT.has(last)) return "text";
  if (SETTING.has(last)) return last === "method" && before === "payment" ? "record" : "setting";
  if (RECORD.has(last)) return /^(?:key|ref)$/.test(last) && NO_RECORD.has(before) ? "setting" : "record";
  if (SEARCH.has(first)) return "search";
  if (TEXT.has(first)) return "text";
  return SETTING.has(first) ? "setting" : "unknown";
});

/** Whether the name is that of a person's or a business record's id, which is never one of a tool's own choices. */
export const namesRecord = memoByName((name) => wordsOfName(name).some((word) => RECORD.has(singular(word))));

const CATALOGUE = wordSet("arxiv doi isbn pubmed series cik wikidata imdb");

/** Whether the name is that of an id in a public catalogue, which a model may know by heart. */
export const namesPublicId = memoByName((name) => wordsOfName(name).some((word) => CATALOGUE.has(word)));

const PERSON = wordSet("user customer client member employee patient usuario cliente");

export const namesPerson = (name: string): boolean => wordsOfName(name).some((word) => PERSON.has(word));

/** These are made for another record, so a bare `id` is that record's. */
const DEPENDENT = wordSet("refund return exchange payment shipment label comment reply note reembolso");
const CREATES = wordSet("create new register generate define crear criar registrar cadastrar generar gerar");

/** These create a record or only file one that exists: `add_product` may put it into a cart. */
const MAY_CREATE = wordSet("add insert save put upsert agregar anadir adicionar guardar salvar");
const MINTED = wordSet("id identifier uuid key code codigo sku username");
const DESCRIBES = wordSet("name title nombre nome titulo");

/** A call that gives the record its name makes a new one. */
function creates(toolWords: readonly string[], args: unknown): boolean {
  if (toolWords.some((word) => CREATES.has(word))) return true;
  if (!toolWords.some((word) => MAY_CREATE.has(word)) || toolWords.includes("to") || !isObject(args)) return false;
  return Object.keys(args).some((key) => DESCRIBES.has(wordsOfName(key).at(-1) ?? ""));
}

/** Whether the argument names the very thing that the tool creates, as `code` does in `create_coupon`. */
export function isMintedBy(call: ToolCall, name: string): boolean {
  const words = wordsOfName(withoutGatewayPrefix(call.name));
  if (words.includes("todo") || words.includes("todos")) return name === "id" && words.includes("write");
  if (!creates(words, call.arguments) || DEPENDENT.has(words.at(-1) ?? "")) return false;
  const [last = "", thing] = wordsOfName(name).toReversed();
  if (thing === undefined) return MINTED.has(last) || last === words.at(-1);
  if (thing === "external") return MINTED.has(last);
  const isOfTool = wordsOfName(name)
    .slice(0, -1)
    .every((word) => words.includes(word));
  return isOfTool && thing === words.at(-1) && (MINTED.has(last) || last === "number");
}

const HAS_MAILBOX = wordSet("user mailbox alias group usuario");

/** Whether the tool sets up something that gets an e-mail address of its own. */
export function opensMailbox({ name }: ToolCall): boolean {
  const words = wordsOfName(withoutGatewayPrefix(name));
  return words.some((word) => CREATES.has(word)) && HAS_MAILBOX.has(words.at(-1) ?? "");
}
