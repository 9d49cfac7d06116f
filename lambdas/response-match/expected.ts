// Built from strings, since a literal with a Unicode class is compiled when the module loads.
const CONTINUES_BEFORE = "(?:[\\p{L}\\p{N}]|\\d[.,]|(?:^|\\s)[-−])$";
const CONTINUES_AFTER = "^(?:[\\p{L}\\p{N}]|[.,]\\d)";
/** "It is not Paris" does not give "Paris". */
const DENIED =
  /(?:\bnot|n't|\bnever|\bneither|\bnor|rather than|instead of|\bn[oã]o? (?:es|é|son|são)) (?:an? |the |in )?$/i;

/** Whether the answer is the expected response, or if not `whole`, holds it as whole words. */
export function matchesExpected(answer: string, expected: string, whole: boolean, caseSensitive: boolean): boolean {
  const plain = (text: string) =>
    (caseSensitive ? text : text.toLowerCase())
      .normalize("NFC")
      .replace(/[‘’]/g, "'")
      .replace(/[“”]/g, '"')
      .replace(/\*\*|`/g, "")
      .replace(/\s+/g, " ")
      .trim()
      .replace(/[.!]$/, "");
  const [given, wanted] = [plain(answer), plain(expected)];
  if (whole || wanted === "") return given === wanted;
  // "4" is not in "14", "4.5" or "-4".
  const [before, after] = [new RegExp(CONTINUES_BEFORE, "u"), new RegExp(CONTINUES_AFTER, "u")];
  for (let at = given.indexOf(wanted); at >= 0; at = given.indexOf(wanted, at + 1)) {
    const end = at + wanted.length;
    const lead = given.slice(Math.max(0, at - 20), at);
    if (!before.test(lead) && !after.test(given.slice(end, end + 2)) && !DENIED.test(lead)) return true;
  }
  return false;
}
