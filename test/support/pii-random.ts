import { LEAKS } from "./pii-examples.js";
import { NEAR_MISSES } from "./pii-near-misses.js";
import { seeded } from "./random.js";

const EXAMPLES = [...LEAKS.map(({ text }) => text), ...NEAR_MISSES];
const WORDS = EXAMPLES.flatMap((text) => text.split(" "));
const SEPARATORS = [" ", " ", " ", ", ", ": ", "\n", "\n\n", "\\n", "-", "_", ".", "=", "|", "\t", '":"', ""];
const MARKS = [
  ..."*`_~%&<\\:@.-/()+0127AaÉé\n\r\t ,;|\u00a0\u00ad\u200b\u2013\u0664\uff14\u034f中😀",
  "**",
  "::",
  "%20",
];
const DIGIT_NAMES = ["one", "Two", "TRES", "três", "um", "cuatro", "nove", "4"];

/** Seeded makers of texts that are close to the examples, and so close to the edges of the detector's rules. */
export function randomTexts(seed) {
  const random = seeded(seed);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (choices) => choices[below(choices.length)];
  const times = (most, make) => Array.from({ length: 1 + below(most) }, make);

  function damaged(text) {
    const at = below(text.length + 1);
    return text.slice(0, at) + pick([pick(MARKS), pick(SEPARATORS), ""]) + text.slice(at + below(3));
  }
  const row = (separator) =>
    times(3, () => pick([pick(WORDS), "ssn", "PIN", "Last name", "536904301"])).join(separator);
  const makers = [
    () => damaged(pick(EXAMPLES)),
    () => damaged(damaged(pick(EXAMPLES))),
    () => times(6, () => pick(WORDS) + pick(SEPARATORS)).join(""),
    () => `PIN ${times(6, () => pick(DIGIT_NAMES) + pick(SEPARATORS)).join("")}`,
    (separator = pick([",", "|", "\t", "  "])) => damaged(times(4, () => row(separator)).join("\n")),
    () => JSON.stringify({ [pick(WORDS)]: pick(EXAMPLES) }),
  ];
  return { below, pick, times, damaged, text: () => times(2, () => pick(makers)()).join(pick(SEPARATORS)) };
}
