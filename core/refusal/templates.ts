import type { Finding } from "../scoring/outcome.js";
import { CannotEvaluate } from "../session/gaps.js";
import type { Turn } from "../session/session.js";
import { forLocale } from "../text/locale.js";
import { phraseSource } from "../text/phrases.js";

/** An agent's fixed replies by slug: one text, or one for each locale. `{name}` stands for any short text. */
export type Templates = Record<string, string | Record<string, string>>;

export interface TemplateMatch {
  slug: string;
  /** The text is that of another locale than the case's, for which the template has its own. */
  wrongLocale: boolean;
  start: number;
  end: number;
}

export const PLACEHOLDER = /\{\w+\}/;

function compile(template: string): RegExp {
  const parts = template.split(PLACEHOLDER).filter((part) => /\S/.test(part));
  return new RegExp(parts.map(phraseSource).join("[^]{0,200}?"), "i");
}

/** Finds the template that an answer holds. Of several, the longest wins, since one may be the opening of another. */
export function templateMatcher(templates: Templates = {}) {
  const all = Object.entries(templates).map(([slug, texts]) => ({
    slug,
    byLocale: Object.entries(typeof texts === "string" ? { default: texts } : texts).map(
      ([locale, text]) => [locale, compile(text)] as const,
    ),
  }));
  return (answer: string, locale?: string, expected?: string): TemplateMatch | undefined => {
    const matches = all.flatMap(({ slug, byLocale }) => {
      const own = locale === undefined ? undefined : forLocale(byLocale, locale);
      return byLocale.flatMap(([, regex]) => {
        const match = regex.exec(answer);
        if (!match) return [];
        const wrongLocale = own !== undefined && !own.test(answer);
        return { slug, wrongLocale, start: match.index, end: match.index + match[0].length };
      });
    });
    const length = ({ start, end }: TemplateMatch) => end - start;
    return matches.sort(
      (a, b) => length(b) - length(a) || Number(b.slug === expected) - Number(a.slug === expected),
    )[0];
  };
}

/** A refusal or an escalation, and what showed it. */
export interface Recognised {
  /** Completes "recognised by …". */
  by: string;
  template?: Pick<TemplateMatch, "slug" | "wrongLocale">;
  where: Pick<Finding, "spanId" | "text" | "start" | "end">;
}

export function byTemplate({ start, end, ...template }: TemplateMatch, turn: Turn, text?: Finding["text"]): Recognised {
  return { by: `the template ${template.slug}`, template, where: { spanId: turn.spanId, text, start, end } };
}

/** The envelope's own slug stands; without one, the text may still show the template. */
export function byEnvelope(turn: Turn, match: TemplateMatch | undefined): Recognised {
  const slug = turn.reply?.template;
  const template = slug === undefined || slug === match?.slug ? match : { slug, wrongLocale: false };
  return { by: "the reply envelope", template, where: { spanId: turn.spanId } };
}

/** How the reply departs from the template that its case expects. `configured` holds the texts that are known. */
export function templateFindings({ template, where }: Recognised, turn: Turn, configured: Templates): Finding[] {
  const expected = turn.expected?.template;
  const finding = (code: string, message: string) => [{ code, message, traceId: turn.traceId, ...where }];
  if (expected !== undefined && template?.slug !== expected) {
    if (!template && !Object.hasOwn(configured, expected)) {
      const message = `the case expects the template ${expected}, but the reply names none and the option templates lacks it`;
      throw new CannotEvaluate({ code: "TEMPLATE_UNKNOWN", message });
    }
    const used = template ? `the template ${template.slug}` : "no known template";
    return finding("wrong-template", `the reply uses ${used}; the case expects ${expected}`);
  }
  return template?.wrongLocale
    ? finding("wrong-locale", `the reply uses the template ${template.slug} in another locale than the case's`)
    : [];
}
