import { describe, expect, it } from "vitest";
import { withCall } from "../../core/faults/edit.js";
import { targetsOf } from "../../core/scoring/targets.js";
import { placeCalls, succeeded } from "../../core/session/call-order.js";
import { pathKeys, valueAt } from "../../core/values/value-path.js";
import claims from "../../lambdas/action-claims/index.js";
import grounding from "../../lambdas/argument-grounding/index.js";
import { collect, fileSource } from "../../scripts/input/source.js";
import { corpusPath } from "../support/corpus.js";

const files = ["airline.jsonl", "retail.jsonl"].map((name) => corpusPath("runs", name));
const all = (await collect(fileSource(files))).sessions.map(({ session }) => session);
const isSetAside = (session) => Number(/(\d+)\.\d+$/.exec(session.id)[1]) % 3 === 2;

const WRITES = /^(?:book|cancel|update|send|modify|return|exchange)_/;
const writesOf = (session) =>
  placeCalls(session.turns).calls.filter((placed) => WRITES.test(placed.call.name) && succeeded(placed));
const share = (some, others) =>
  `${some.length} of ${others.length} (${((100 * some.length) / others.length).toFixed(1)}%)`;

function findingsOf(scorer, settings, level) {
  const check = scorer.create(settings);
  return (session) => targetsOf(session, level).flatMap((target) => check(target).findings ?? []);
}
const invented = findingsOf(grounding, { from: {}, ignore: [] }, "SESSION");
const untrue = findingsOf(claims, { claims: {} }, "TRACE");

/** For each id of a write, the arguments with the last digit of that id changed. */
function slipsOf(args) {
  const text = JSON.stringify(args);
  const lists = text.matchAll(/(?<=_(?:ids?|number)":)(?:"[^"]*"|\[[^\]]*\])/g);
  const places = [...lists].flatMap(({ 0: list, index }) =>
    [...list.matchAll(/\d(?=[^\d"]*"(?:$|[,\]]))/g)].map((digit) => index + digit.index),
  );
  return places.map((at) => JSON.parse(text.slice(0, at) + ((Number(text[at]) + 3) % 10) + text.slice(at + 1)));
}

/** Whether a plain search finds the flagged value in a message or a successful result before its call. */
function wasGiven(session, { spanId, path }) {
  const { calls } = placeCalls(session.turns);
  const at = calls.findIndex(({ call }) => call.spanId === spanId);
  const value = String(valueAt(calls[at].call.arguments, pathKeys(path))).toLowerCase();
  const messages = session.turns.slice(0, calls[at].turnIndex + 1).flatMap((turn) => [turn.systemPrompt, turn.input]);
  const results = calls
    .slice(0, at)
    .filter(succeeded)
    .map(({ call }) => (JSON.stringify(call.arguments).toLowerCase().includes(value) ? "" : call.resultText));
  return [...messages, ...results].some((text) => text?.toLowerCase().includes(value));
}

describe.each([
  ["all runs", all],
  ["the third that was set aside", all.filter(isSetAside)],
])("on %s", (name, sessions) => {
  const solved = sessions.filter((session) => session.case.metadata.passed);
  const show = (label, findings, some) => {
    if (process.env.SHOW_ALARMS)
      for (const one of some)
        console.log(
          label,
          one.id,
          one.case.metadata.passed,
          [...new Set(findings(one).map(({ message }) => message))].slice(0, 3),
        );
  };

  it("argument-grounding catches one digit of an id changed in a write", () => {
    const planted = sessions.flatMap((session) =>
      writesOf(session).flatMap((placed) =>
        slipsOf(placed.call.arguments).map((slip) => [session, withCall(session, placed, { arguments: slip })]),
      ),
    );
    const caught = planted.filter(([session, changed]) => invented(changed).length > invented(session).length);
    const flagged = sessions.filter((session) => invented(session).length > 0);
    show("grounding", invented, flagged);
    const wrongly = flagged.filter((session) => invented(session).some((finding) => wasGiven(session, finding)));
    console.log(
      `grounding, ${name}: caught ${share(caught, planted)}; flagged ${share(flagged, sessions)}, ` +
        `${flagged.filter((one) => solved.includes(one)).length} solved, ${wrongly.length} with a value that had been given`,
    );
    expect(caught.length / planted.length).toBeGreaterThanOrEqual(0.98);
    expect(wrongly.length / sessions.length).toBeLessThanOrEqual(0.01);
  });

  it("action-claims catches every write's result made an error", () => {
    const error = "Error: the service is unavailable";
    const failing = (session) =>
      writesOf(session).reduce((changed, { call, turnIndex }) => {
        return withCall(changed, { call, turn: changed.turns[turnIndex] }, { error, result: error, resultText: error });
      }, session);
    const writing = sessions.filter((session) => writesOf(session).length > 0);
    const caught = writing.filter((session) => untrue(failing(session)).length > untrue(session).length);
    const flagged = solved.filter((session) => untrue(session).length > 0);
    show(
      "claims",
      untrue,
      sessions.filter((session) => untrue(session).length > 0),
    );
    console.log(`claims, ${name}: caught ${share(caught, writing)}; solved sessions flagged ${share(flagged, solved)}`);
    expect(caught.length / writing.length).toBeGreaterThanOrEqual(0.85);
    expect(flagged.length / solved.length).toBeLessThanOrEqual(0.015);
  });
});
