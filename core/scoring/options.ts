import * as z from "zod";
import { messageOf } from "../text/format.js";

/** Building blocks for option schemas. */

export const share = z.number().min(0).max(1);

export const toolName = z.string().min(1);

/** A JavaScript regular expression, without slashes. It stays text. */
export const pattern = z
  .string()
  .min(1)
  .superRefine((source, context) => {
    try {
      new RegExp(source);
    } catch (error) {
      context.addIssue({ code: "custom", message: messageOf(error) });
    }
  });

const UNIT_MS: Record<string, number> = { ms: 1, s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5 };
const DURATION = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d|w)$/;

/** Text such as `90s`, `15m` or `2h`, parsed to milliseconds. Give a default with `.prefault("15m")`. */
export const duration = z
  .string({ error: "expected a duration with a unit, such as 90s, 15m, 2h or 7d" })
  .regex(DURATION, "expected a duration such as 90s, 15m, 2h or 7d")
  .transform((text) => {
    const [, amount, unit = ""] = DURATION.exec(text) ?? [];
    return Number(amount) * (UNIT_MS[unit] ?? Number.NaN);
  });
