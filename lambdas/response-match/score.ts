import { quote } from "../../core/pii/mask.js";
import { type Finding, fail, notApplicable, type Outcome, pass } from "../../core/scoring/outcome.js";
import { quotingOnlyFaults } from "../../core/scoring/own-words.js";
import { despite } from "../../core/scoring/partial.js";
import type { Check } from "../../core/scoring/scorer.js";
import { answerGap, ENDINGS } from "../../core/session/gaps.js";
import type { Gap, Turn } from "../../core/session/session.js";
import { type ShownText, shownIn } from "../../core/session/shown.js";
import { count } from "../../core/text/format.js";
import { forLocale } from "../../core/text/locale.js";
import { compilePattern, phraseSource } from "../../core/text/phrases.js";
import { isShownAsWritten, rendered } from "../../core/text/rendered.js";
import { memoByObject } from "../../core/values/memo.js";
import { matchesExpected } from "./expected.js";
import type { Settings } from "./index.js";

interface Rule {
  kind: "phrase" | "pattern";
  /** As messages show it. The matched text is never shown, since a rule often forbids what must not be repeated. */
  shown: string;
  regex: RegExp;
  /** It may be meant for the text as written: a pattern, an address, a phrase with markup of its own. */
  mayBeMarkup: boolean;
}

/** Evaluators share a turn's texts, so that each is rendered once, and only if a rule needs it. */
const textsOf = memoByObject(shownIn);
const asRead = memoByObject(({ content }: ShownText) => rendered(content));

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
    mayBeMarkup: /^\S*[/:=@[\]()<>]\S*$|^\S+\.\S+$/.test(text) || rendered(text).text !== text,
  });
  const pattern = (source: string): Rule => ({
    kind: "pattern",
    shown: `/${source}/`,
    regex: compilePattern(source, settings.flags),
    mayBeMarkup: true,
  });
  const required = [...(settings.contains ?? []).map(phrase), ...(settings.matches ?? []).map(pattern)];
  const forbidden = [...(settings.notContains ?? []).map(phrase), ...(settings.notMatches ?? []).map(pattern)];
  const footers = Object.entries(settings.footer ?? {}).map(([locale, text]) => [locale, phrase(text)] as const);
  const ruled = hasRules(settings);
  const comparison = settings.expected ?? (ruled ? undefined : "equals");
  const isExpected = (answer: ShownText, expected: string) =>
    [answer.content, asRead(answer).text].some((form) =>
      matchesExpected(form, expected, comparison === "equals", settings.caseSensitive),
    );

  /** What the answer owes and does not hold. One of the `accepted` footers is enough. */
  function lacksOf(answer: ShownText, expected: string | undefined, accepted: Rule[]): Finding[] {
    const lacks = required
      .filter((rule) => !meets(rule, answer))
      .map(({ kind, shown }) => ({ code: `missing-${kind}`, message: `the answer lacks the ${kind} ${shown}` }));
    if (expected !== undefined && !isExpected(answer, expected)) {
      const message = `the answer is "${quote(answer.content)}"; the case expects "${quote(expected)}"`;
      lacks.push({ code: "unexpected-response", message });
    }
    if (accepted.length > 0 && !accepted.some((footer) => meets(footer, answer))) {
      const message = `the answer lacks the footer ${accepted.map(({ shown }) => shown).join(" or ")}`;
      lacks.push({ code: "missing-footer", message });
    }
    return lacks;
  }

  return quotingOnlyFaults(({ session, turn }) => {
    const expected = comparison && turn.expected?.response;
    if (!ruled && expected === undefined) return notApplicable("the turn has no expected response");
    const texts = textsOf(turn);
    const findings = forbidden.flatMap((rule) => texts.flatMap((text) => occurrence(rule, text, turn)));
    const gap = answerGap(turn);
    if (gap) return despite(gap, fail(findings));
    const unseen = forbidden.length > 0 ? turn.asidesGap : undefined;
    const answer = texts.find(({ place }) => place === undefined);
    if (!answer) return despite(unseen, withoutAnswer(turn, findings, texts.length > 0 ? forbidden : []));

    const locale = session.case?.locale;
    // Live traffic has no locale, so there any of the footers will do.
    const accepted = locale ? [forLocale(footers, locale) ?? []].flat() : footers.map(([, rule]) => rule);
    for (const lack of lacksOf(answer, expected, accepted)) {
      findings.push({ ...lack, traceId: turn.traceId, spanId: turn.spanId, inferred: true });
    }
    const unconfigured: Gap | undefined =
      footers.length > 0 && accepted.length === 0
        ? { code: "NO_FOOTER_FOR_LOCALE", message: `the option footer has no entry for the locale ${locale}` }
        : undefined;

    if (findings.length > 0) return fail(findings);
    const rules = required.length + forbidden.length + Number(footers.length > 0) + Number(expected !== undefined);
    return despite(unconfigured ?? unseen, pass(`the answer meets ${count(rules, "rule")}`));
  });
}

/** A turn that needs no answer owes no required text. `checked` are the rules that its other messages were held to. */
function withoutAnswer({ ending = "closing" }: Turn, findings: Finding[], checked: Rule[]): Outcome {
  if (findings.length > 0) return fail(findings);
  return checked.length > 0
    ? pass(`what was shown meets ${count(checked.length, "rule")}`)
    : notApplicable(ENDINGS[ending]);
}

/** The first match in one text that the user saw, as it was written or as it reads. */
function occurrence({ kind, shown, regex }: Rule, text: ShownText, turn: Turn): Finding[] {
  const { content, name, place } = text;
  const read = asRead(text);
  const written = regex.exec(content);
  const match = written ?? (read.text === content ? null : regex.exec(read.text));
  if (!match) return [];
  const [from, to] = [match.index, match.index + match[0].length];
  const [start, end] = written ? [from, to] : [read.startOf(from), read.endOf(to)];
  const message = `${name} holds the forbidden ${kind} ${shown}`;
  return [{ code: `forbidden-${kind}`, message, traceId: turn.traceId, spanId: turn.spanId, text: place, start, end }];
}

/** Required words do not count where no reader sees them, as in a comment or a link's title. */
function meets({ regex, mayBeMarkup }: Rule, answer: ShownText): boolean {
  const written = regex.exec(answer.content);
  if (written && (mayBeMarkup || isShownAsWritten(answer.content, written.index, written[0]))) return true;
  return regex.test(asRead(answer).text);
}
