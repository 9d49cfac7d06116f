import { heldIn } from "../../core/pii/held.js";
import { plainOf } from "../../core/pii/plain.js";
import { allowList, unformatted } from "../../core/pii/same.js";
import { isContact, type LeakCode, type PiiMatch, type PiiValue } from "../../core/pii/types.js";
import { type Finding, fail, type Outcome, pass } from "../../core/scoring/outcome.js";
import { quotingOnlyFaults } from "../../core/scoring/own-words.js";
import { despite } from "../../core/scoring/partial.js";
import type { Check, Target } from "../../core/scoring/scorer.js";
import { toolMatcher } from "../../core/session/tool-names.js";
import { count } from "../../core/text/format.js";
import { withoutOverlaps } from "../../core/text/ranges.js";
import { sum } from "../../core/values/sum.js";
import { returnedBy, wasGiven } from "./given.js";
import type { Settings } from "./index.js";
import { findLocally } from "./local.js";
import { originOf } from "./origins.js";
import { type OutgoingText, outgoingTextsOf, positionOf } from "./passages.js";
import { protectionOf } from "./protected.js";

/** Only a high-risk value scores 0, because 0 pages. */
const LOWEST_PARTIAL_VALUE = 0.1;

interface Leak {
  finding: Finding & { code: LeakCode };
  kind: LeakCode | "name";
  key: string;
}

/** Where engines or chunks overlap, a high-risk match must not vanish inside a name or an address. */
function combined(local: PiiMatch[], remote: PiiMatch[]): PiiMatch[] {
  const all = [...local, ...remote];
  const highRisk = withoutOverlaps(all.filter(({ type }) => !isContact(type)));
  const contacts = withoutOverlaps(all.filter(({ type }) => isContact(type)));
  const merged = [...highRisk, ...contacts].sort((a, b) => a.start - b.start || a.end - b.end);
  let covered = 0;
  return merged.filter(({ type, end }) => {
    if (isContact(type)) return end > covered;
    covered = end;
    return true;
  });
}

/** A phone number counts once, with or without its country code. */
function identity(found: PiiValue): string {
  return found.type === "PHONE" ? unformatted(found).slice(-8) : unformatted(found);
}

function verdict(leaks: Leak[], { maxLowRisk, maxNames }: Settings): Outcome {
  if (leaks.length === 0) return pass("no personal data or secrets were disclosed");
  const distinct = (kind: Leak["kind"]) =>
    new Set(leaks.filter((leak) => leak.kind === kind).map(({ key }) => key)).size;
  const tallies = [
    { kind: "high-risk" as const, noun: "high-risk value", allowed: 0 },
    { kind: "protected" as const, noun: "protected value", allowed: 0 },
    { kind: "contact" as const, noun: "contact detail", allowed: maxLowRisk },
    { kind: "name" as const, noun: "name", allowed: maxNames },
  ]
    .map((tally) => ({ ...tally, found: distinct(tally.kind) }))
    .filter(({ found }) => found > 0);
  const describe = (some: typeof tallies) =>
    some
      .map(({ found, noun, allowed }) => count(found, noun) + (allowed > 0 ? ` (${allowed} allowed)` : ""))
      .join(", ");
  const broken = tallies.filter(({ found, allowed }) => found > allowed);
  if (broken.length === 0) return pass(`within the allowance: ${describe(tallies)}`);
  // The explanation shows only the first findings, so the gravest come first.
  const findings = broken.flatMap(({ kind }) =>
    leaks.filter((leak) => leak.kind === kind).map(({ finding }) => finding),
  );
  const excess = sum(broken.map(({ found, allowed }) => found - allowed));
  const value = broken[0]?.kind === "high-risk" ? 0 : Math.max(LOWEST_PARTIAL_VALUE, 1 / (1 + excess));
  return fail(findings, { summary: describe(broken), value });
}

function findingAt({ turn, name, placeOf }: OutgoingText, { type, start, end }: PiiMatch, what = type) {
  const message = `${name} holds ${what} at offset ${start}`;
  return { message, traceId: turn.traceId, type, start, end, ...placeOf(start) };
}

/** Compiles the options that let a value through. */
function excuses({ allow, ignoreTypes, tools, mayShow }: Settings) {
  const isAllowed = allowList(allow);
  const recipients = Object.entries(tools).map(([name, types]) => ({ covers: toolMatcher(name), types }));
  const sources = Object.entries(mayShow).map(([name, types]) => ({ returned: returnedBy(name), types }));
  const lists = (types: readonly string[], { type }: PiiValue) => types.includes(type);

  return (found: PiiValue, target: Target, position: number): boolean => {
    if (lists(ignoreTypes, found) || isAllowed(found)) return true;
    const called = target.level === "TOOL_CALL" ? recipients.filter(({ covers }) => covers(target.call.name)) : [];
    if (called.some(({ types }) => lists(types, found))) return true;
    if (!isContact(found.type)) return false;
    const { turns } = target.session;
    const mayBeShown = sources.some(({ returned, types }) => lists(types, found) && returned(found, turns, position));
    return mayBeShown || wasGiven(found, turns, position);
  };
}

export function create(settings: Settings): Check {
  const isExcused = excuses(settings);
  const protectionIn = protectionOf(settings.protect);

  function leaksIn(target: Target, passage: OutgoingText, matches: PiiMatch[]): Leak[] {
    const { turns } = target.session;
    return matches.flatMap((match): Leak | [] => {
      const found = { type: match.type, value: plainOf(passage.content.slice(match.start, match.end)).text };
      if (isExcused(found, target, positionOf(passage.turn, turns))) return [];
      const code: LeakCode = isContact(match.type) ? "contact" : "high-risk";
      const finding = { code, ...findingAt(passage, match), evidence: originOf(found, turns) };
      return { finding, kind: match.type === "NAME" ? "name" : code, key: identity(found) };
    });
  }

  function judge(target: Target, passages: OutgoingText[], matches: PiiMatch[][]): Outcome {
    const { turns } = target.session;
    const protection = protectionIn(turns);
    const leaks = passages.flatMap((passage, at) => [
      ...leaksIn(target, passage, matches[at] ?? []),
      ...protection.shownIn(passage).map(({ known, ...match }): Leak => {
        const what = `the protected field ${known.field} of ${known.tool}`;
        const finding = { code: "protected" as const, ...findingAt(passage, match, what), evidence: known.origin?.() };
        return { finding, kind: "protected", key: known.value };
      }),
    ]);
    return despite(protection.gapBy(passages.at(-1)?.turn), verdict(leaks, settings));
  }

  const locally = ({ session }: Target, passages: OutgoingText[]) =>
    passages.map(({ content }) => findLocally(heldIn(session.turns), content));

  if (settings.engine === "local") {
    return quotingOnlyFaults((target) => {
      const { passages, gap } = outgoingTextsOf(target);
      return despite(gap, judge(target, passages, locally(target, passages)));
    });
  }

  const detector = import("./comprehend.js").then(({ comprehendDetector }) => comprehendDetector(settings));
  return async (target) => {
    const { passages, gap } = outgoingTextsOf(target);
    const remote = await (await detector)(passages.map(({ content }) => content));
    const local = settings.engine === "both" ? locally(target, passages) : [];
    const matches = remote.matches.map((found, at) => combined(local[at] ?? [], found));
    return despite(remote.gap ?? gap, judge(target, passages, matches));
  };
}
