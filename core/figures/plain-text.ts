const blank = (text: string) => " ".repeat(text.length);

const SIGNS: Record<string, string> = { times: "×", cdot: "×", div: "÷", approx: "≈", $: "$" };

function withoutLatex(text: string): string {
  return text
    .replace(/\$\$|(?<!\\)\$(?=[^$\n]{0,200}\\[a-z])([^$\n]{1,300})(?<![\s\\])\$(?!\d)/g, (all, inner) =>
      inner ? ` ${inner} ` : blank(all),
    )
    .replace(/(?:\\\$)?\d{1,3}(?:(?:\{,\}|,\\!|\\,)\d{3})+/g, (all) =>
      all
        .replace(/\{,\}|,\\!|\\,/g, ",")
        .replace("\\", "")
        .padStart(all.length),
    )
    .replace(/\\(?:text\w*|math\w+|boxed)\{([^{}]*)\}/g, (all, inner: string) =>
      /^\s*[a-z]/.test(inner)
        ? inner
            .trimStart()
            .padEnd(all.length - 1)
            .padStart(all.length)
        : `${inner} `.padStart(all.length),
    )
    .replace(/\\%/g, "% ")
    .replace(/\\(times|cdot|div|approx|\$)|\\(?:left|right|q?quad|[[\](),;! \\])|&(?==)/g, (all, sign) =>
      (SIGNS[sign] ?? "").padStart(all.length),
    );
}

/**
 * The text without the marks that stand between a figure and its words: LaTeX and the escapes of a JSON reply.
 * A fenced block of JSON reports values, so it is opened. Every character keeps its offset.
 */
export function plainText(given: string): string {
  let text = given;
  if (/^\s*[[{]\s*["{]/.test(text)) {
    text = text.replace(/\\(?:n|u([\da-f]{4}))/gi, (all, code) =>
      (code ? String.fromCharCode(Number.parseInt(code, 16)) : "\n").padStart(all.length),
    );
  }
  if (text.includes("\\") || text.includes("$$")) text = withoutLatex(text);
  if (text.includes("```json"))
    text = text.replace(/```json[^\n]{0,20}\n([^`]*)```/g, (all, body) => `${body}   `.padStart(all.length));
  return text;
}
