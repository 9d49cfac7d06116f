import { getCountries, getCountryCallingCode, Metadata } from "libphonenumber-js/max";
import { expect, it } from "vitest";

// After an upgrade of the library, `vitest run phone-lengths -u` rewrites the table.
it("holds the numbering plans of libphonenumber-js", async () => {
  const plans = {};
  for (const country of getCountries()) {
    const metadata = new Metadata();
    metadata.selectNumberingPlan(country);
    const code = getCountryCallingCode(country);
    plans[code] = [...new Set([...(plans[code] ?? []), ...metadata.numberingPlan.possibleLengths()])];
  }
  const entries = Object.entries(plans).map(([code, lengths]) => `${code}:${lengths.sort((a, b) => a - b)}`);
  const lines = entries.join(" ").match(/.{1,116}(?: |$)/g);
  await expect(`// Written by test/core/pii/phone-lengths.test.ts from libphonenumber-js, whose data is Google's libphonenumber.
// The library itself would add 90 KB and its parsing time to every Lambda.

/** Each country calling code with the lengths that its national numbers can have. */
export const PHONE_LENGTHS = \`
${lines.map((line) => line.trim()).join("\n")}\`;
`).toMatchFileSnapshot("../../../core/pii/phone-lengths.ts");
});
