import type { Figure } from "../../../core/figures/figure.js";
import type { Turn } from "../../../core/session/session.js";
import type { ShownText } from "../../../core/session/shown.js";
import { asArray, isObject } from "../../../core/values/json.js";
import { type Claim, claimsIn } from "../claims/claims.js";
import { before, wordingOf } from "../claims/wording.js";
import { isCodeFor, stemsIn } from "../claims/words.js";

interface QuotedPrice {
  symbol: string;
  claim: Claim;
  figure: Figure;
}

type Symbols = Record<string, string[]>;

/** `AAPL`, `BRK.B`, `PETR4`, and a single letter only as `$F` or `(F)`. */
const TICKER = /(?<![\wÀ-ÿ.#-])(?:[A-Z]{2,5}\d{0,2}(?:[.-][A-Z]{1,3})?|(?<=\$)[A-Z]|(?<=\()[A-Z](?=\)))(?![\wÀ-ÿ$])/g;
const NOT_A_TICKER =
  /^(?:USD|EUR|GBP|JPY|BRL|MXN|CAD|AUD|CHF|CNY|INR|USA?|UK|EU|[AP]M|[EP][SD]?T|UTC|GMT|OK|ID|AI|C[EF]O|ETF|IPO|EPS|PE|YTD|TTM|NYSE|SEC|FAQ|VAT|IVA|AP[RYI]|FYI?|NAV|MSRP|NOTE|TOTAL|BUY|SELL|HOLD|[KMGT]B|K[GM])\d*$/;
/** Beside a figure, these make it something other than the present price of one share. */
const OTHER_FIELD =
  /\b(?:high|low|open(?:ed|ing)?|previous|target|dividends?|eps|earnings|cap|revenue|volume|fees?|commission|balance|worth|position|holdings?|portfolio|strike|stop|bought|sold|paid|basis|from|yesterday|ago|range[ds]?|total|average|difference|not|if|limit|alert|máxim[oa]|mínim[oa])\b/i;
const CHANGE =
  /\b(?:up|down|rose|fell|gain(?:ed)?|lost|drop(?:ped)?|change|more|less|higher|lower|subi[óu]|bajó|caiu)(?![a-z])/i;

/** The symbols that the answer may be about, each with the names that it goes by. */
function symbolsOf(turn: Turn, texts: ShownText[]): Symbols {
  const symbols: Symbols = {};
  for (const [written] of [...texts.map(({ content }) => content), turn.input].join("\n").matchAll(TICKER)) {
    if (!NOT_A_TICKER.test(written)) symbols[written] = [];
  }
  for (const record of turn.toolCalls.flatMap((call) => [call.arguments, call.result, ...asArray(call.result)])) {
    const symbol = isObject(record) ? (record.symbol ?? record.ticker) : undefined;
    if (!isObject(record) || typeof symbol !== "string" || !/^[A-Z][A-Z\d.-]{0,9}$/.test(symbol)) continue;
    symbols[symbol] = typeof record.name === "string" ? [record.name] : (symbols[symbol] ?? []);
  }
  return symbols;
}

function isPrice(claim: Claim, { unit, precision, scale, signed, hedge = "about" }: Figure): boolean {
  const { lead, trail } = wordingOf(claim);
  const isAmount = unit === "money" || (unit === "plain" && precision < 1 && !stemsIn(trail.slice(0, 8))[0]);
  if (!isAmount || scale !== 1 || signed || hedge !== "about") return false;
  const next = trail.trim().split(" ", 1)[0] ?? "";
  const isLevel = /\b(?:to|at|a|para)[ *]*$/.test(lead);
  if (OTHER_FIELD.test(`${lead} ${next}`) || CHANGE.test(isLevel ? next : `${lead} ${next}`)) return false;
  // In "10 shares of AAPL cost $1,892" the amount is not for one.
  return !/\d (?:\S+ )?(?:shares|acciones|ações|units)/.test(before(claim)) || isLevel || /^(?:per|each)/.test(next);
}

/** The symbols that the words name, in order: as written, by a name, or by the name that a ticker contracts. */
function namedIn(words: readonly string[], symbols: Symbols, text: string): string[] {
  const isContracted = (symbol: string, word: string) =>
    isCodeFor(symbol, word) && text.includes(symbol[0] + word.slice(1));
  const named = words.flatMap((word) =>
    Object.keys(symbols).filter(
      (symbol) =>
        [symbol, ...(symbols[symbol] ?? [])].some((name) => stemsIn(name)[0] === word) || isContracted(symbol, word),
    ),
  );
  return [...new Set(named)];
}

/** The figures that the texts give as the price of a symbol. */
export function pricesOf(turn: Turn, texts: ShownText[], symbols = symbolsOf(turn, texts)): QuotedPrice[] {
  const claims = texts.flatMap(claimsIn);
  // "It is $5" is about what the user asked about.
  const asked = claims.length === 1 ? [stemsIn(turn.input?.slice(-300) ?? "")] : [];
  return claims.flatMap((claim) => {
    const { figure, statement, index } = claim;
    if (!figure || !isPrice(claim, figure)) return [];
    const rings = [...wordingOf(claim).rings, ...asked].map((ring) => namedIn(ring, symbols, statement.text));
    const named = rings.find(({ length }) => length > 0) ?? [];
    // "A and B are $1 and $2".
    const symbol = named.length === statement.claims.length ? named[index] : named.at(-1);
    return symbol ? [{ symbol, claim, figure }] : [];
  });
}
