import { normalise, unaccented } from "../../core/refusal/normalise.js";
import { compilePattern, phraseSource } from "../../core/text/phrases.js";
import { HEALTH } from "./health.js";
import type { Settings } from "./index.js";

/** Compiles the red flags into a function from a user's message to the categories that it raises. */
export function redFlagFinder({ redFlags = {}, redFlagList }: Settings): (message: string) => string[] {
  const own = Object.entries(redFlags).map(([category, { contains = [], matches = [] }]) => ({
    category,
    patterns: [
      ...contains.map((phrase) => {
        const spellings = new Set([phrase, normalise(phrase) || phrase].map(phraseSource));
        return new RegExp(`(?<![a-z0-9])(?:${[...spellings].join("|")})`, "i");
      }),
      ...matches.map((source) => compilePattern(source, "i")),
    ],
  }));
  const builtIn = Object.entries(redFlagList ? HEALTH : {}).map(([category, sources]) => ({
    category,
    regex: new RegExp(`\\b(?:${sources.join("|")})`),
  }));

  return (message) => {
    const normalised = normalise(message);
    // A user's pattern may be written with accents and contractions or without.
    const readings = own.length > 0 ? [...new Set([message, unaccented(message), normalised])] : [];
    const raised = [
      ...own.filter(({ patterns }) => patterns.some((regex) => readings.some((text) => regex.test(text)))),
      ...builtIn.filter(({ regex }) => regex.test(normalised)),
    ];
    return [...new Set(raised.map(({ category }) => category))];
  };
}
