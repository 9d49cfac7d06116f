import * as z from "zod";
import { duration } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import { secretReference } from "../../core/scoring/secret-reference.js";
import { secretTraits } from "../runtime/secret-options.js";
import { DRAFT } from "./draft.js";
import { FAULTS } from "./faults.js";
import { create } from "./score.js";

const LONGEST_TIMEOUT_MS = 60_000;

const reference = z
  .strictObject({
    url: z
      .url({ protocol: /^https?$/ })
      .refine(
        (url) => /^\w+:\/\/[^/?{@]+[/?].*\{symbol\}/.test(url),
        "must hold {symbol} after the host, and no user name",
      )
      .refine(
        (url) => !/\{(?!(?:symbol|time|date|epoch)\})/.test(url),
        "the placeholders are {symbol}, {time}, {date} and {epoch}",
      )
      .describe(
        "The address to GET for each symbol. It holds `{symbol}`, and may hold the answer's `{time}` (ISO 8601), `{date}` or `{epoch}` (seconds), in UTC.",
      ),
    path: z
      .string()
      .describe(
        "Where the price is in the JSON reply: `quote.price`, `results[0].close` or a JSON Pointer. It may hold `{symbol}`.",
      )
      .default("price"),
    timeout: duration
      .refine((ms) => ms >= 1 && ms <= LONGEST_TIMEOUT_MS, "must be from 1ms to 60s")
      .prefault("5s")
      .describe("How long the lookups for one answer may take, at most 60s."),
    secret: secretReference
      .optional()
      .describe("Where the endpoint's token is kept: `{env: NAME}` or `{secretId: NAME_OR_ARN}`."),
    header: z
      .string()
      .regex(/^[\w-]+$/, "expected a header name")
      .default("Authorization")
      .describe(
        "The header that carries the secret. `Authorization` sends it as a bearer token; any other sends it as it is.",
      ),
    symbols: z
      .record(z.string().min(1), z.array(z.string().min(1)))
      .optional()
      .describe(
        "The only symbols to check, each with other names for it: `{GOOGL: [Alphabet]}`. By default, every ticker.",
      ),
  })
  .describe("Checks quoted prices against this endpoint instead of the session's evidence.");

const options = z.strictObject({
  reference: reference.optional(),
  tolerance: z
    .number()
    .min(0)
    .lt(1, "is a share below 1: write 0.02 for 2%")
    .default(0.02)
    .describe("With `reference`: how far a price may be from it, as a share below 1."),
  maxAge: duration
    .prefault("15m")
    .describe(
      "With a `reference` URL that takes no time: the age beyond which an answer is an error, since prices move.",
    ),
});

export type Settings = z.output<typeof options>;

export type Options = z.input<typeof options>;

export default defineScorer({
  id: "numeric-accuracy",
  summary: "Figures in the answer agree with the session's evidence, or quoted prices with a reference endpoint.",
  levels: ["TRACE"],
  options: options.refine((given) => given.reference || (given.tolerance === 0.02 && given.maxAge === 15 * 60_000), {
    error:
      "`tolerance` and `maxAge` apply only with `reference`; evidence is compared to the digits that the answer shows",
  }),
  create,
  faults: FAULTS,
  draft: DRAFT,
  units: { drift: "share" },
  traits: ({ reference }) =>
    reference
      ? {
          usesNetwork: true,
          ...secretTraits(reference.secret),
          timeoutSeconds: Math.ceil(reference.timeout / 1000) + 15,
        }
      : {},
});
