import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { sentencesOf } from "../../../core/text/sentences.js";

const split = (text) => sentencesOf(text).map((sentence) => sentence.text);

describe("sentencesOf", () => {
  it.each([
    ["titles and degrees", ["Dr. Lee holds a Ph.D. in botany.", "She left."]],
    ["initials", ["J. A. Ruiz studied E. coli in the U.S. Army.", "He left."]],
    ["a company's name that ends a sentence", ["She works at Acme Inc.", "Officials said so."]],
    ["a company's name inside a sentence", ["Acme Inc. Chairman Ito said so.", "He left."]],
    ["an abbreviation that ends a sentence", ["They ship to the U.S.", "The fee is low."]],
    ["units that look like titles", ["It took 20 ms.", "Ms. Ito has MS.", "Doctors agree."]],
    ["decimals, versions and domains", ["Version 2.1.3 costs $4.50 at shop.example.com today.", "Act soon."]],
    ["No. as a word and as a number", ["No.", "Room No. 5 is taken."]],
    ["markers glued to the full stop", ["It rose.[1]", "It fell.[2][3]", "It held."]],
    ["markers after a space", ["It rose. [1] [2]", "It fell. [cite:a.b]", "It held. (Source: FAQ)"]],
    ["a marker that is the next subject", ["It rose.", "[2] says otherwise."]],
    ["links and code", ["Read [Fees. All of them](https://a.example/x_(y)) or run `a. B` now.", "Done."]],
    ["a quotation of two sentences", ['She said "Stop. Go home." [1]', "They went."]],
    ["lower-case openings", ["Sales doubled.", "iPhones led.", "mRNA followed."]],
    ["lower-case text", ["they cut jobs.", "they sold 5 oz. of gold."]],
    ["a letter that names something", ["Take vitamin D.", "Doctors agree."]],
    ["Spanish", ["¿Vino el Sr. Pérez?", "Sí, p. ej. el lunes, pág. 4.", "¡Qué bien!"]],
    ["Portuguese", ["A Dra. Sá citou o art. 5 da lei.", "Ela saiu."]],
  ])("handles %s", (_, sentences) => {
    expect(split(sentences.join(" "))).toEqual(sentences);
  });

  it.each([
    ["list numbers and bullets", "1. One\n2) Two. Three\n- Four", ["One", "Two.", "Three", "Four"]],
    ["sentences run together", "It rose.Then it fell.", ["It rose.", "Then it fell."]],
    ["a wrapped line", "The fee is\nlow. It is\nfixed.", ["The fee is\nlow.", "It is\nfixed."]],
    ["a byte order mark and CRLF", "\ufeffOne.\r\n\r\n```\r\nx\r\n```\r\nTwo.\r\n", ["One.", "Two."]],
    ["a shorter fence inside a longer one", "````\n```\nHidden.\n````\nShown.", ["Shown."]],
    ["another kind of fence inside one", "~~~\n```\n~~~\nShown.", ["Shown."]],
    ["a fence that is never closed", "```\nShown.", ["```", "Shown."]],
    ["three backticks within a line", "```a``` runs.\nShown.\n```\nx\n```", ["```a``` runs.", "Shown."]],
    ["a marker with no space on either side", "It rose.[1]It fell.", ["It rose.[1]", "It fell."]],
  ])("handles %s", (_, text, sentences) => {
    expect(split(text)).toEqual(sentences);
  });

  it("names the kind of each block", () => {
    const kinds = sentencesOf("# T\n\na | b\n--|--\n1. X | 2\n\n> q\n\n- i\n\nP").map(({ block }) => block.kind);
    expect(kinds).toEqual(["heading", "table-header", "table-row", "quote", "item", "paragraph"]);
  });

  it("gives ordered offsets and loses no word outside code", () => {
    const pieces = fc.constantFrom("Word", "word", " ", ". ", "\n", "[1]", "[", '"', "`", "- ", "|", "?", "(", ")");
    fc.assert(
      fc.property(fc.array(pieces, { maxLength: 40, size: "max" }), (parts) => {
        const text = parts.join("");
        fc.pre(!text.includes("```"));
        let last = 0;
        for (const sentence of sentencesOf(text)) {
          expect(sentence.start).toBeGreaterThanOrEqual(last);
          expect(text.slice(sentence.start, sentence.end)).toBe(sentence.text);
          last = sentence.end;
        }
        expect(split(text).join(" ").match(/word/gi)).toEqual(text.match(/word/gi));
      }),
    );
  });
});
