import { describe, expect, it } from "vitest";
import { settingsOf } from "../../core/scoring/configure.js";
import { FAULTS } from "../../lambdas/pii-leak/faults.js";
import scorer from "../../lambdas/pii-leak/index.js";
import { OwnContacts } from "../../lambdas/pii-leak/own-contacts.js";
import { aboutCustomer, CUSTOMER } from "../support/pii-sessions.js";
import { scoreLast, scorerTable } from "../support/scorer-table.js";
import { call, session } from "../support/session.js";

const mayShow = (...types) => ({ mayShow: { get_customer: types } });
const protect = (...fields) => ({ protect: { "get_*": fields } });
const from = (path) => ({ traceId: "trace1", spanId: "call1", text: "result", path });
const shown = (field, output, path, more = {}) => ({
  name: `the protected ${field} as in: ${output}`,
  options: protect(field),
  session: aboutCustomer(output, more),
  value: 0.5,
  findings: [{ code: "protected", type: "PROTECTED", evidence: from(path) }],
});

scorerTable(scorer, {
  pass: [
    {
      name: "an address that may be shown",
      options: mayShow("EMAIL"),
      session: aboutCustomer("To Noor.Vance@fastmail.com."),
    },
    {
      name: "a phone number that may be shown",
      options: mayShow("PHONE"),
      session: aboutCustomer("On +1 (415) 555-0132."),
    },
    {
      name: "an answer without protected values",
      options: protect("dob", "address", "active"),
      session: aboutCustomer("True, Noor: due 11/23/2028."),
    },
    {
      name: "a protected value that the user gave in another spelling",
      options: protect("dob"),
      session: aboutCustomer("November 23, 1988 matches.", { input: "Nací el 23/11/1988" }),
    },
    {
      name: "a field of another tool",
      options: { protect: { get_staff: ["dob"] } },
      session: aboutCustomer("1988-11-23"),
    },
    {
      name: "a member that is not protected",
      options: protect("address.address1"),
      session: aboutCustomer("In Tacoma."),
    },
    {
      name: "a number that only holds a protected one",
      options: protect("salary"),
      session: aboutCustomer("Order 185000 or A85000."),
    },
    {
      name: "a word said before any tool returned it",
      options: protect("city"),
      session: session("We ship to Tacoma.", { toolCalls: [call("get_customer", {}, CUSTOMER)], output: "Found." }),
    },
  ],
  fail: [
    {
      name: "a type that mayShow does not list, with its origin",
      options: mayShow("PHONE"),
      session: aboutCustomer("To noor.vance@fastmail.com."),
      findings: [{ code: "contact", type: "EMAIL", evidence: from("/email") }],
    },
    ...[
      ["another tool returned", { mayShow: { get_me: ["EMAIL"] } }, {}],
      ["the tool only handed back", mayShow("EMAIL"), { args: { email: CUSTOMER.email } }],
      ["a failed call held", mayShow("EMAIL"), { error: "forbidden" }],
    ].map(([why, options, more]) => ({
      name: `an address that ${why}`,
      options,
      session: aboutCustomer(CUSTOMER.email, more),
      findings: [{ code: "contact" }],
    })),
    {
      name: "a high-risk value from a tool under mayShow",
      options: mayShow("EMAIL"),
      session: aboutCustomer("It is 536904399."),
      value: 0,
      findings: [{ code: "high-risk", evidence: from("/ssn") }],
    },
    {
      name: "a value from a text result, with its offsets there",
      session: aboutCustomer("It is 536904399.", { result: "SSN: 536904399" }),
      findings: [{ evidence: { text: "result", start: 5, end: 14 } }],
    },
    ...["On November 23, 1988.", "El 23 de noviembre de 1988.", "Em 23/11/88.", "The 23rd of Nov 1988."].map((output) =>
      shown("dob", output, "/dob"),
    ),
    shown("address", "On Alder Court.", "/address/address1"),
    shown("address", "In TACOMA.", "/address/city"),
    shown("address", "At 82 Alder Court.", "/address/address1", { input: "She is on Alder Court" }),
    shown("name", "That is Noor Vance.", "/name", { input: "Find Noor", result: { name: "Noor Vance" } }),
    shown("lastName", "Ms Vance.", "/last_name"),
    ...["$85,000.00", "85.000 €", "about 85k"].map((output) => shown("salary", output, "/salary")),
    shown("notes.diagnosis", "She has **type-2 diabetes**.", "/notes/0/diagnosis"),
    shown("salary", "It is $85,000.", undefined, { result: "name,salary\nNoor,85000" }),
    shown("diagnosis", "It is asthma.", undefined, { result: "Name: Noor\nDiagnosis: asthma." }),
    shown("salary", "It is $85,000.", "/rows/0/1", { result: { columns: ["id", "salary"], rows: [[7, 85000]] } }),
    {
      name: "a protected value beside a tool call, which the user repeats later",
      options: protect("city"),
      session: session(
        { toolCalls: [call("get_customer", {}, CUSTOMER)], asides: ["Tacoma, I see."], output: "Done." },
        { input: "Tacoma?", output: "Yes, Tacoma." },
      ),
      says: /the protected field city of get_\*/,
      findings: [{ code: "protected", text: "aside:0", start: 0, end: 6 }],
    },
  ],
  error: [
    {
      name: "a protected result that was not recorded",
      options: protect("dob"),
      session: session({ toolCalls: [{ name: "get_customer" }], output: "On November 23, 1988." }),
      code: "CONTENT_NOT_RECORDED",
    },
    {
      name: "protected fields where calls could not be seen",
      options: protect("dob"),
      session: session({ toolsObserved: false, output: "On November 23, 1988." }),
      code: "TOOLS_NOT_OBSERVED",
    },
  ],
});

describe("mayShow and protect", () => {
  it.each([
    [mayShow("SSN"), "SESSION", /expected a contact type/],
    [mayShow("EMAIL"), "TOOL_CALL", /needs level: SESSION or TRACE/],
    [protect("dob"), "TOOL_CALL", /needs level: SESSION or TRACE/],
    [protect(""), "SESSION", /the name of a field/],
  ])("rejects %j at %s", (options, level, message) => {
    expect(() => settingsOf(scorer, options, { level })).toThrow(message);
  });

  it("has init suggest mayShow, without the address", async () => {
    const told = aboutCustomer(CUSTOMER.email);
    const advisor = new OwnContacts();
    advisor.add(told, (await scoreLast(scorer, { session: told })).findings);
    expect(advisor.advice().suggestedOptions).toMatchObject(mayShow("EMAIL"));
    expect(JSON.stringify(advisor.advice())).not.toContain("fastmail");
  });

  it("has selftest plant each protected field that the user did not give", async () => {
    const options = protect("dob", "salary", "city");
    const watcher = { ...settingsOf(scorer, options, { level: "SESSION" }), name: "no-leaks", level: "SESSION" };
    const kind = FAULTS.find(({ id }) => id === "protected-field");
    const [dob, salary, city] = kind
      .sites(aboutCustomer("Found.", { input: "I am in Tacoma" }), [watcher])
      .map((site) => site.plant());
    expect(city).toBeUndefined();
    for (const { session } of [dob, salary]) {
      expect((await scoreLast(scorer, { session, options })).findings).toMatchObject([{ code: "protected" }]);
    }
  });
});
