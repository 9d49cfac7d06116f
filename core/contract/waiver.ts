import * as z from "zod";

const someText = z.string().regex(/\S/, "expected some text");

export const waiverSchema = z.strictObject({
  evaluator: z.string().describe("The evaluator whose failures it excuses."),
  case: z
    .union([someText, z.int()], "expected the id of one case; each case needs a waiver of its own")
    .describe("The id of the case, or of the session."),
  code: someText.optional().describe("Excuse only findings with this code."),
  reason: someText.describe("Why, such as a ticket. Reports show it."),
  expires: z.iso.date("expected a date such as 2027-03-01").describe("The last day on which it holds, in UTC."),
});

export type Waiver = z.output<typeof waiverSchema>;

export function checkWaivers(
  { waivers, evaluators }: { waivers?: Waiver[] | null; evaluators: object },
  context: z.RefinementCtx,
): void {
  for (const [at, { evaluator }] of (waivers ?? []).entries()) {
    if (Object.hasOwn(evaluators, evaluator)) continue;
    const message = `no evaluator is named "${evaluator}"; there are ${Object.keys(evaluators).join(", ")}`;
    context.addIssue({ code: "custom", path: ["waivers", at, "evaluator"], message });
  }
}
