import { matchAt } from "../text/regexp.js";
import type { Figure } from "./figure.js";

/** What stands on either side of the digits: sign, currency, scale, percent sign and hedge. */

const CODES = "USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|NZD|HKD|SGD|INR|KRW|SEK|NOK|DKK|PLN|ZAR|BRL|MXN|ARS|COP|CLP|PEN";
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
const HEDGES = new Map(
  Object.entries({
    about:
      "~,≈,about,around,approx,approx.,approximately,roughly,nearly,almost,close to,aproximadamente,cerca de,alrededor de,torno de,unos,unas,casi,quase",
    over: ">,≥,over,above,more than,at least,exceed,exceeds,exceeded,exceeding,más de,mais de,al menos,pelo menos,acima de,encima de",
    under: "<,≤,under,below,less than,fewer than,no more than,at most,menos de,abaixo de,debajo de",
  }).flatMap(([hedge, phrases]) => phrases.split(",").map((phrase) => [phrase, hedge as Figure["hedge"]])),
);
const LAST_WORDS = /(?<=([~≈<>≤≥]|(?:(?:no )?[a-zá]{1,15} )?[a-z]{1,15}\.?)[ *]{0,3})/iy;

function hedgeBefore(text: string, start: number): Figure["hedge"] {
  const words = matchAt(LAST_WORDS, text, start)?.[1]?.toLowerCase();
  if (!words) return undefined;
  const after = (space: number) => HEDGES.get(words.slice(space + 1));
  return HEDGES.get(words) ?? after(words.indexOf(" ")) ?? after(words.lastIndexOf(" "));
}

interface Affixes extends Pick<Figure, "start" | "end" | "unit" | "scale" | "currency" | "signed" | "hedge"> {
  negative: boolean;
}

export function affixesOf(text: string, digitsStart: number, digitsEnd: number): Affixes {
  const [, outerSign = "", symbol, innerSign = ""] = matchAt(PREFIX, text, digitsStart) ?? [];
  const start = (symbol ? text.lastIndexOf(symbol, digitsStart - 1) : digitsStart) - outerSign.length;
  const sign = outerSign || innerSign;
  let end = digitsEnd;
  const take = (pattern: RegExp) => {
    const match = matchAt(pattern, text, end);
    end += match?.[0].length ?? 0;
    return match;
  };
  const scaled = take(SCALE_WORD) ?? take(SCALE_LETTER) ?? (symbol ? take(SCALE_OF_MONEY) : null);
  const percent = symbol ? null : take(PERCENT);
  const named = percent ? null : take(CURRENCY_AFTER);
  const currency = /^[A-Z]{3}$/.test(named?.[2] ?? "") ? named?.[2] : (symbol ?? named?.[1] ?? named?.[2]);
  const hundredths = percent?.[1] ?? named?.[3];
  return {
    start,
    end,
    unit: percent ? "percent" : currency ? "money" : "plain",
    scale: scaled?.[1] ? scaleOf(scaled[1]) : hundredths ? 0.01 : 1,
    currency: currency && currencyOf(currency),
    signed: sign !== "",
    negative: sign !== "" && sign !== "+",
    hedge: hedgeBefore(text, start),
  };
}
