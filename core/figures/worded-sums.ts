const AMOUNT = String.raw`[$€£]?\d[\d,.]{0,20}(?<![,.])%?(?: (?!(?:by|and|to|from|then|twice|squared|cubed)\b)[a-z/]{1,12}){0,2}?`;
const GIVES = ",? (?:(?:gives|yields|leaves|makes)(?: you| us)?|comes to|results in|is|equals|(?:to|you|we) get)";
const WORDED = new RegExp(
  String.raw`\b(divid|multiply|add|subtract)(?:e|ing)? (${AMOUNT}) (by|and|to|from) (${AMOUNT})(${GIVES})(?= (?:about |roughly |approximately )?\**([$€£]?)\d)`,
  "gi",
);
const PASSIVE = new RegExp(String.raw`(?<= )((?:divided|multiplied) by ${AMOUNT})(${GIVES})(?= \**[$€£]?\d)`, "g");
const SIGNS: Record<string, string> = {
  "divid by": "/",
  "multiply by": "*",
  "multiply and": "*",
  "add and": "+",
  "add to": "+",
  "subtract from": "+",
};

const unitOf = (amount: string) => amount.replace(/[\d,.]|s$/g, "");
const equals = (words: string) => "=".padStart(words.length);

/** The text with "dividing 8 by 2 gives 4" as "8 / 2 = 4". Every number keeps its offset. */
export function withSigns(text: string): string {
  const equation = (
    all: string,
    verb: string,
    a: string,
    joint: string,
    b: string,
    gives: string,
    currency: string,
  ) => {
    const sign = SIGNS[`${verb} ${joint}`.toLowerCase()];
    // "Adding 2 bags to $300 gives $370" adds their price.
    const isMixed = sign === "+" && (unitOf(a) !== unitOf(b) || a.replace(/\d.*/, "") !== currency);
    if (!sign || isMixed) return all;
    const sum = ` ${a} ${sign.padEnd(joint.length)} ${b}${equals(gives)}`;
    return (joint === "from" ? "; 0 -" : ";").padEnd(all.length - sum.length) + sum;
  };
  return text.replace(WORDED, equation).replace(PASSIVE, (_, sum: string, gives: string) => sum + equals(gives));
}
