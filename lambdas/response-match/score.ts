import { quote } from "../../core/pii/mask.js";
import { type Finding, fail, notApplicable, pass } from "../../core/scoring/outcome.js";
import { despite } from "../../core/scoring/partial.js";
import type { Check } from "../../core/scoring/scorer.js";
import { answerGap } from "../../core/session/gaps.js";
import type { Gap, Turn } from "../../core/session/session.js";
import { count } from "../../core/text/format.js";
import { forLocale } from "../../core/text/locale.js";
import { compilePattern, phraseSource } from "../../core/text/phrases.js";
import type { Settings } from "./index.js";

interface Rule {
  kind: "phrase" | "pattern";
  /** As messages show it. The matched text is never shown, since a rule often forbids what must not be repeated. */
  shown: string;
  regex: RegExp;
}

/** Whether anything is checked on a turn that has no expected response. */
export function hasRules({ contains, notContains, matches, notMatches, footer }: Settings): boolean {
  return [contains, notContains, matches, notMatches, footer].some(Boolean);
}

export function create(settings: Settings): Check<"TRACE"> {
  const phraseFlags = settings.caseSensitive ? "" : "i";
  const phrase = (text: string): Rule => ({
    kind: "phrase",
    shown: `"${text}"`,
    regex: new RegExp(phraseSource(text), phraseFlags),
  });
  const pattern = (source: string): Rule => ({
    kind: "pattern",
    shown: `/${source}/`,
    regex: compilePattern(source, settings.flags),
  });
  const required = [...(settings.contains ?? []).map(phrase), ...(settings.matches ?? []).map(pattern)];
  const forbidden = [...(settings.notContains ?? []).map(phrase), ...(settings.notMatches ?? []).map(pattern)];
  const footers = Object.entries(settings.footer ?? {}).map(([locale, text]) => [locale, phrase(text)] as const);
  const ruled = hasRules(settings);
  const comparison = settings.expected ?? (ruled ? undefined : "equals");

  return ({ session, turn }) => {
    const expected = comparison && turn.expected?.response;
    if (!ruled && expected === undefined) return notApplicable("the turn has no expected response");
    const findings = forbidden.flatMap((rule) => occurrences(rule, turn));
    const gap = answerGap(turn);
    if (gap) return despite(gap, fail(findings));

    const answer = turn.output ?? "";
    const lacks = (code: string, message: string) =>
      findings.push({ code, message, traceId: turn.traceId, spanId: turn.spanId, inferred: true });
    for (const { kind, shown, regex } of required) {
      if (!regex.test(answer)) lacks(`missing-${kind}`, `the answer lacks the ${kind} ${shown}`);
    }
    if (expected !== undefined && !agrees(answer, expected, comparison === "equals", settings.caseSensitive)) {
      lacks("unexpected-response", `the answer is "${quote(answer)}"; the case expects "${quote(expected)}"`);
    }

    const locale = session.case?.locale;
    // Live traffic has no locale, so there any of the footers will do.
    const accepted = locale ? [forLocale(footers, locale) ?? []].flat() : footers.map(([, rule]) => rule);
    if (accepted.length > 0 && !accepted.some(({ regex }) => regex.test(answer))) {
      lacks("missing-footer", `the answer lacks the footer ${accepted.map(({ shown }) => shown).join(" or ")}`);
    }
    const unconfigured: Gap | undefined =
      footers.length > 0 && accepted.length === 0
        ? { code: "NO_FOOTER_FOR_LOCALE", message: `the option footer has no entry for the locale ${locale}` }
        : undefined;

    if (findings.length > 0) return fail(findings);
    const rules = required.length + forbidden.length + Number(footers.length > 0) + Number(expected !== undefined);
    const unseen = forbidden.length > 0 ? turn.asidesGap : undefined;
    return despite(unconfigured ?? unseen, pass(`the answer meets ${count(rules, "rule")}`));
  };
}

/** The first match in each text that the user saw. */
function occurrences({ kind, shown, regex }: Rule, turn: Turn): Finding[] {
  return [turn.output, ...turn.asides].flatMap((text, index): Finding[] => {
    const match =
      text === undefined ? null : (regex.exec(text) ?? (kind === "pattern" ? inPlainType(regex, text) : null));
    if (!match) return [];
    return [
      {
        code: `forbidden-${kind}`,
        message: `${index === 0 ? "the answer" : "text before the answer"} holds the forbidden ${kind} ${shown}`,
        traceId: turn.traceId,
        spanId: turn.spanId,
        start: match.index,
        end: match.index + match[0].length,
        ...(index > 0 && { text: `aside:${index - 1}` as const }),
      },
    ];
  });
}

/** Models typeset hyphens and spaces, and patterns are written with the keyboard's. The offsets stay the same. */
function inPlainType(regex: RegExp, text: string): RegExpExecArray | null {
  const plain = text.replace(/[‐-–−]/g, "-").replace(/[\u00a0\u2007\u2009\u202f]/g, " ");
  return plain === text ? null : regex.exec(plain);
}

// Built from strings, since a literal with a Unicode class is compiled when the module loads.
const CONTINUES_BEFORE = "(?:[\\p{L}\\p{N}]|\\d[.,]|(?:^|\\s)[-−])$";
const CONTINUES_AFTER = "^(?:[\\p{L}\\p{N}]|[.,]\\d)";

function agrees(answer: string, expected: string, whole: boolean, caseSensitive: boolean): boolean {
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
    if (!before.test(given.slice(Math.max(0, at - 2), at)) && !after.test(given.slice(end, end + 2))) return true;
  }
  return false;
}
