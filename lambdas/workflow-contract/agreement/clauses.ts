import { MARKER } from "../../../core/session/closing.js";
import { foldAccents } from "../../../core/text/fold.js";

export interface Clause {
  /** Lower case, without accents, apostrophes or punctuation. */
  words: string;
  /** The numbers of its line and of its sentence in the message. */
  line: number;
  sentence: number;
  asks: boolean;
  /** Its line is an item of a list. */
  isItem: boolean;
  /** It heads an item, as in "- Seats: no change". */
  isLabel: boolean;
}

const SENTENCE = /(?:[^.!?]|\.(?=\w))+[.!?]*/g;
const BULLET = /^ ?(?:[-*•]|\d+[.)]) /;
const LABEL = /^[^.,!?:]{1,60}:/;
const ASKING = "(?:can|could|would|will) (?:you|i|we|it)|how|what|when|where|why(?! not)|which|is (?:it|there|that)";
const BREAK = new RegExp(
  String.raw`[,;()…—–]|:(?!\d\d)| -+ | (?=so yes)| (?=that['’]?s (?:fine|ok))|(?=¿| (?:but|however|pero|mas|porem) )| (?:and|y|e) (?=if |si |se |${ASKING}|(?:please|yes|go ahead|proceed|let me know)\b)`,
);
const QUESTION = new RegExp(
  `^(?:(?:and|but|also|so|pero|mas|y|e) )*(?:${ASKING}|should i|do (?:i|you)|cuanto|cuando|cual|como|quanto|quando|qual)\\b`,
);
/** Spanish "sí" is yes and "si" is if, but the accent is often left out. These words after it show a yes. */
const SPANISH_YES =
  /(?<![\p{L}\d])(?:sí+|si+(?= *(?:$|[^\p{L}\d ])| (?:por ?fa|claro|me parece|adelante|confirmo|quiero|gracias|senor|señor|dale|hazlo|proced|cancel|acepto|esta bien|está bien|pero)))(?![\p{L}])/gu;

/** What follows it is a clause of its own, comma or not. */
const OPENING_YES = /(?<=^|[,.!\n] ?)(?:yes|sim)(?= (?!or |o |ou |and no|y no|e n[aã]o)\p{L})/gu;

/** "Insurance: no" fills in a form, and answers nothing. */
const FORM_FIELD =
  /(?<!(?:confirm|answer|repl|proceed|ahead|decision|approv|respuesta|resposta)\p{L}{0,8}): (?:yes|no|sim|n[aã]o)(?= ?(?:$|[\n.;]))/gu;

/** In "Can you use my card? If yes, go ahead", the call itself meets the condition. */
const IF_YOU_CAN = /(\b(?:can|could) (?:you|i|we) [^.?\n]{1,200}\?) if (?:yes|so)\b/g;

/** Nobody's yes or no is buried deeper than this from both ends of a message. */
const EDGE = 2000;
export const ends = (text: string) => (text.length > 2 * EDGE ? `${text.slice(0, EDGE)}\n${text.slice(-EDGE)}` : text);

export function plainWords(text: string): string {
  return foldAccents(text)
    .replace(/['’`]/g, "")
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();
}

function clausesOfSentence(sentence: string): Pick<Clause, "words" | "asks">[] {
  const written = sentence.split(BREAK).filter((part) => /[\p{L}\d]/u.test(part));
  const parts = written.map(plainWords);
  const opening = parts.findIndex((words, at) => written[at]?.startsWith("¿") || QUESTION.test(words));
  // In "Yes, go ahead, and how long will it take?" only the end is a question.
  const question = opening < 0 ? parts.length - 1 : opening;
  const asks = /¿|\?[.!?]*$/.test(sentence);
  return parts.map((words, at) => ({ words, asks: asks && at >= question }));
}

/** The clauses of a message, in order. */
export function clausesOf(message: string): Clause[] {
  const text = ends(message)
    .replace(MARKER, " ")
    .normalize("NFC")
    .toLowerCase()
    .replace(/^>.*/gm, "")
    .replace(/[^\S\n]+/g, " ")
    .replace(SPANISH_YES, "yes")
    .replace(FORM_FIELD, "")
    .replace(IF_YOU_CAN, "$1 if possible")
    .replace(OPENING_YES, "$&,")
    .replace(/[👍👌✅]|^\+1$/gu, " ok ");
  const clauses: Clause[] = [];
  let sentence = 0;
  for (const [line, written] of text.split("\n").entries()) {
    const isItem = BULLET.test(written);
    const content = written.replace(BULLET, "");
    let isLabel = isItem && LABEL.test(content);
    for (const whole of content.match(SENTENCE) ?? []) {
      sentence++;
      for (const { words, asks } of clausesOfSentence(whole)) {
        clauses.push({ words, asks, sentence, line, isItem, isLabel });
        isLabel = false;
      }
    }
  }
  return clauses;
}
