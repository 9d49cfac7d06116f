import { matchAt, matchesAt } from "../text/regexp.js";
import type { Figure } from "./figure.js";

/** What stands on either side of the digits: sign, currency, scale, percent sign and hedge. */

export const CODES =
  "USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|NZD|HKD|SGD|INR|KRW|SEK|NOK|DKK|PLN|ZAR|BRL|MXN|ARS|COP|CLP|PEN";
const CURRENCIES: [RegExp, string][] = [
  [/^(?:R\$|rea)/i, "BRL"],
  [/^US/, "USD"],
  [/^(?:€|euro)/i, "EUR"],
  [/^£/, "GBP"],
  [/^(?:₹|rupee)/i, "INR"],
  [/^(?:¥|yen|yuan|JPY|CNY|RMB)/i, "¥"],
  [/\$|^(?:d[oó]l|peso|cent|¢)/i, "$"],
];

/** The currency that a symbol, code or word stands for. */
export function currencyOf(mark: string): string {
  if (mark === "$") return mark;
  return CURRENCIES.find(([shape]) => shape.test(mark))?.[1] ?? mark.toUpperCase();
}

const SCALES: [RegExp, number][] = [
  // A Spanish billón is a million millions; a Brazilian bilhão is a thousand millions.
  [/^(?:t|bill[oó]nes|billón)(?!hou)/i, 1e12],
  [/^(?:b|mil mil)/i, 1e9],
  [/^(?:k|thou|mil$|miles|milhares)/i, 1e3],
  [/^lakh/i, 1e5],
  [/^crore/i, 1e7],
  [/^m/i, 1e6],
];

/** What a scale word or letter multiplies by. */
export function scaleOf(word: string): number {
  return SCALES.find(([shape]) => shape.test(word))?.[1] ?? 1;
}

// These languages need no more than Latin-1, and `\p{L}` with the `u` flag is slow to compile.
const END = String.raw`(?![a-zA-Zà-ÿ\d])`;
const SPACE = String.raw`[ \u00a0\u202f]`;
const SYMBOL = String.raw`(?:(?:US|R|CA?|AU?|NZ|HK|MX|S)?\$|[€£¥₹₩])`;
// A hyphen after a word or a number joins or spans them, so it is no sign.
const SIGN = String.raw`(?<![a-zA-Zà-ÿ\d%)\-–]|[\d%] )[-−–+]`;
const PREFIX = new RegExp(String.raw`(?<=(${SIGN})?(?:(${SYMBOL}|\b(?:${CODES}))${SPACE}{0,3}([-−])?)?)`, "y");
const SCALE_WORD = new RegExp(
  `(?:${SPACE}|-)?(mil mill?(?:ones|hões)|thousand|[mb]illions?|trillions?|[mb]ill(?:ón|ones)|(?:m|b|tr)ilh(?:ão|ões)|mil|lakhs?|crores?|bn|mn|tn)${END}`,
  "iy",
);
const SCALE_LETTER = new RegExp(`(MM|[kKMBT])${END}`, "y");
// Alone these letters are as often metres, bytes or tonnes.
const SCALE_OF_MONEY = new RegExp(`${SPACE}?(mm|mi|bi|[kmbt])${END}(?![-'’])`, "iy");
const PERCENT = new RegExp(
  `(?:${SPACE}|-)?(?:[%％]|(?:per ?cent(?:age points?)?|pct|por ciento|por cento|p[uo]ntos? p[oe]rcentua(?:l|les|is)|pp|(bps|basis points?))${END})`,
  "iy",
);
const CURRENCY_AFTER = new RegExp(
  String.raw`${SPACE}?(?:de )?(?:([€£$]|US\$|R\$)(?! ?\d)|(${CODES}|(?:US )?[Dd]ollars?|d[oó]lar(?:es)?|[Ee]uros?|pesos?|reais|yen|yuan|rupees?|(cents?|centavos?|¢))${END})`,
  "y",
);
const HEDGE = new RegExp(
  // The first look is quick, and rules out most figures.
  String.raw`(?<=[a-z.~≈<>≤≥][ *]{0,3})(?<=(?:([~≈]|\b(?:about|around|approx\.?|approximately|roughly|nearly|almost|close to|aproximadamente|(?:cerca|alrededor|torno) de|un[oa]s|casi|quase))` +
    String.raw`|([<≤]|\b(?:under|below|(?:less|fewer|no more) than|at most|(?:menos|abaixo|debajo) de))` +
    String.raw`|[>≥]|\b(?:over|above|more than|at least|exceed(?:s|ed|ing)?|(?:más|mais|acima|encima) de|(?:al|pelo) menos))[ *]{0,3})`,
  "iy",
);

function hedgeBefore(text: string, start: number): Figure["hedge"] {
  const hedge = matchAt(HEDGE, text, start);
  if (!hedge) return undefined;
  return hedge[1] ? "about" : hedge[2] ? "under" : "over";
}

interface Affixes extends Pick<Figure, "start" | "end" | "unit" | "scale" | "currency" | "signed" | "hedge"> {
  negative: boolean;
}

/** What may follow digits and belong to them. */
const SUFFIX = new RegExp(`(?:${SPACE}|-)?[a-zA-Z%％€£$¢]`, "y");

export function affixesOf(text: string, digitsStart: number, digitsEnd: number): Affixes {
  const prefix = matchAt(PREFIX, text, digitsStart);
  const symbol = prefix?.[2];
  const start = (symbol ? text.lastIndexOf(symbol, digitsStart - 1) : digitsStart) - (prefix?.[1]?.length ?? 0);
  const sign = prefix?.[1] ?? prefix?.[3];
  const { end, scale, isPercent, named } = matchesAt(SUFFIX, text, digitsEnd)
    ? suffixesAt(text, digitsEnd, symbol !== undefined)
    : { end: digitsEnd, scale: 1, isPercent: false, named: undefined };
  const currency = named && /^[A-Z]{3}$/.test(named) ? named : (symbol ?? named);
  return {
    start,
    end,
    unit: isPercent ? "percent" : currency ? "money" : "plain",
    scale,
    currency: currency && currencyOf(currency),
    signed: sign !== undefined,
    negative: sign !== undefined && sign !== "+",
    hedge: hedgeBefore(text, start),
  };
}

/** The scale after the digits, and then a percent sign or the name of a currency. */
function suffixesAt(text: string, from: number, isMoney: boolean) {
  const scaled =
    matchAt(SCALE_WORD, text, from) ??
    matchAt(SCALE_LETTER, text, from) ??
    (isMoney ? matchAt(SCALE_OF_MONEY, text, from) : null);
  const next = from + (scaled?.[0].length ?? 0);
  const percent = isMoney ? null : matchAt(PERCENT, text, next);
  const currency = percent ? null : matchAt(CURRENCY_AFTER, text, next);
  const isInHundredths = percent?.[1] ?? currency?.[3];
  return {
    end: next + ((percent ?? currency)?.[0].length ?? 0),
    scale: scaled?.[1] ? scaleOf(scaled[1]) : isInHundredths ? 0.01 : 1,
    isPercent: percent !== null,
    named: currency?.[1] ?? currency?.[2],
  };
}
