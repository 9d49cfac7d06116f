import { readFileSync } from "node:fs";
import { chatTranscript } from "../../core/readers/transcripts/chat-transcript.js";
import { corpusRows, labelledRows } from "./corpus.js";
import { call, session } from "./session.js";
import { isSetAside } from "./set-aside.js";

function rowsOf(file, part, idOf = (row) => row.id) {
  return corpusRows(file).filter((row) => isSetAside(idOf(row)) === (part === "set aside"));
}

const AMOUNT = /(?<=\$)\d+(?:,\d{3})*(?:\.\d+)?/g;
const RESULT = /(?<=\d[^=\n]*[-+*/x×][^=\n]*\d[^=\n]*= ?\$?)\d+(?:,\d{3})*(?:\.\d+)?/g;

/** The text with one match of the pattern made 30% too high, to the same decimals. `seed` picks the match. */
function inflated(text, pattern, seed) {
  const matches = [...text.matchAll(pattern)].filter(([digits]) => Number(digits.replaceAll(",", "")) >= 2);
  const match = matches[seed % matches.length];
  if (!match) return undefined;
  const decimals = match[0].split(".")[1]?.length ?? 0;
  const wrong = (Number(match[0].replaceAll(",", "")) * 1.3).toFixed(decimals);
  return { text: text.slice(0, match.index) + wrong + text.slice(match.index + match[0].length), at: match.index };
}

/** Scores clean sessions and their faulty copies. `watch` sees each false alarm and each miss. */
function measure(check, sessions, pattern, watch) {
  const tally = { clean: 0, alarms: 0, planted: 0, caught: 0 };
  const findingsOf = (whole, turn) => check({ level: "TRACE", session: whole, turn }).findings ?? [];
  sessions.forEach((whole, seed) => {
    const found = whole.turns.map((turn) => findingsOf(whole, turn));
    tally.clean++;
    if (found.flat().length > 0) tally.alarms++;
    for (const [at, findings] of found.entries()) if (findings[0]) watch?.("alarm", whole, whole.turns[at], findings);
    whole.turns.forEach((turn, at) => {
      const fault = found[at].length === 0 && inflated(turn.output ?? "", pattern, seed + at);
      if (!fault) return;
      const changed = Object.create(turn, { output: { value: fault.text } });
      const faulty = { ...whole, turns: [...whole.turns.slice(0, at), changed] };
      tally.planted++;
      if (findingsOf(faulty, changed).length > 0) tally.caught++;
      else watch?.("miss", faulty, changed, [{ start: fault.at, end: fault.at + 6 }]);
    });
  });
  return tally;
}

function supportRuns(part) {
  return ["airline", "retail"]
    .flatMap((domain) => rowsOf(`runs/${domain}.jsonl`, part, ({ metadata }) => `${domain}/${metadata.task}`))
    .filter(({ metadata }) => metadata.passed)
    .map((row) => chatTranscript.read(row, { fallbackId: row.id, skip() {} }).session);
}

/** TAT-QA's right answers over its pages, laid out as text extracted from a PDF is: one cell a line. */
function filingAnswers() {
  return labelledRows("numeric-tatqa.jsonl").flatMap(({ table, paragraphs, questions }) =>
    questions.map(({ question, answer, scale }) => {
      const figure = scale === "percent" ? `${answer}%` : scale ? `$${Math.abs(answer)} ${scale}` : answer;
      const page = [...table.flat().filter(Boolean), ...paragraphs].join("\n");
      return session({ input: question, toolCalls: [call("get_page", {}, page)], output: `The answer is ${figure}.` });
    }),
  );
}

/** Model-written answers over pages of invented companies' filings, with and without their steps. */
function workedAnswers() {
  const pages = JSON.parse(readFileSync(new URL("../accuracy/worked-filings.json", import.meta.url), "utf8"));
  return pages.flatMap(({ page, question, answers }) =>
    answers.map((output) => session({ input: question, toolCalls: [call("get_page", {}, page)], output })),
  );
}

const correct = (rows, turnOf) =>
  rows.flatMap((row) =>
    row.answers.filter(({ ok }) => ok).map(({ text }) => session({ ...turnOf(row), output: text })),
  );

export const MEASURES = {
  support: (check, part, watch) => measure(check, supportRuns(part), AMOUNT, watch),
  filings: (check, _part, watch) => measure(check, filingAnswers(), AMOUNT, watch),
  "worked filings": (check, _part, watch) => measure(check, workedAnswers(), AMOUNT, watch),
  arithmetic: (check, part, watch) =>
    measure(
      check,
      correct(rowsOf("answers/numeric-gsm8k.jsonl", part), ({ question }) => ({ input: question })),
      RESULT,
      watch,
    ),
  prose: (check, part, watch) => {
    const rows = rowsOf("answers/numeric-mtrag.jsonl", part, ({ id }) => id.split("<")[0]);
    const turnOf = ({ history, question, evidence }) => ({
      input: [...history.filter(({ role }) => role === "user").map(({ content }) => content), question].join("\n"),
      toolCalls: [call("search", {}, evidence)],
    });
    return measure(check, correct(rows, turnOf), AMOUNT, watch);
  },
};
