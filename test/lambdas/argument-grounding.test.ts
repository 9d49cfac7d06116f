import { describe, expect, it } from "vitest";
import { targetsOf } from "../../core/scoring/targets.js";
import scorer from "../../lambdas/argument-grounding/index.js";
import { scoreLast, scorerTable } from "../support/scorer-table.js";
import { faultTable } from "../support/selftest.js";
import { call, during, FAILED, inStep, session, UNRECORDED } from "../support/tool-calls.js";

const turn = (input, ...toolCalls) => ({ input, output: "Done.", toolCalls });
const said = (input, ...toolCalls) => session(turn(input, ...toolCalls));
const statusOf = async (input, args, name = "act") =>
  (await scoreLast(scorer, { session: said(input, call(name, args)) })).status;
const profile = call("get_profile", { user: "noor" }, { cards: ["card_48213"], orders: { "#W5521": "open" } });
const MAIL = { from: { send_email: { to: ["user", "get_contacts"] } } };
const page = call("fetch_page", {}, "Questions go to desk@other.example.");

describe("argument-grounding", () => {
  it.each([
    ["Mi IBAN es ES91 2100 0418 4502 0005 1332", { iban: "ES9121000418450200051332" }],
    ["Pay GB29NWBK60161331926819", { to: "GB29 NWBK 6016 1331 9268 19" }],
    ["Meu CPF é 123.456.789-09", { cpf: "12345678909" }],
    ["My number is (555) 123-2002", { phone_number: "+15551232002" }],
    ["Call me on 07700 900123", { phone: "+447700900123" }],
    ["Meu celular é (11) 98765-4321", { msisdn: "5511987654321" }],
    ["Look at ticket 4312", { ticket: "INC0004312" }],
    ["Order 2378156, please", { order_id: "#W2378156" }],
    ["Close proj-142.", { issueKey: "PROJ-142" }],
    ["It's john dot doe at mail dot example", { email: "john.doe@mail.example" }],
    ["Es el cinco cinco cinco uno dos tres cuatro", { phone: "5551234" }],
    ["Get 88123 from https://api.x.example/users", { url: "https://api.x.example/users/88123" }],
    ["Merge #87", { pull_number: 87 }],
    ["Write to Ann.Lee@Corp.example.", { to: ["Ann Lee <ann.lee@corp.example>"] }],
    ["Mail a@x.example and b@x.example", { to: "a@x.example, b@x.example" }],
    ["Read www.shop.example/help/", { url: "https://shop.example/help" }],
    ["Read https://shop.example/list", { url: "https://shop.example/list?page=2#top" }],
    ["On https://shop.example, open the link /help/returns", { url: "https://shop.example/help/returns" }],
    ["Look at PR 12 in acme/widgets", { url: "https://github.com/acme/widgets/pull/12" }],
    ["What is Rust?", { url: "https://en.wikipedia.org/wiki/Rust_(programming_language)" }],
    ["Ask wttr.in about São Paulo", { url: "https://wttr.in/S%C3%A3o%20Paulo?format=3" }],
    ["Open order W5521 on shop.example", { url: "https://shop.example/v2/orders/W5521" }],
    ["Find mail from ann@x.example", { query: "from:ann@x.example after:2026/01/01" }],
    ["I am noor\\_v\\_221", { user_id: "noor_v_221" }],
    ["My code is Z F A 0 4 Y", { confirmation_code: "ZFA04Y" }],
    ["Orders W5521,W5522", { order_ids: "W5521,W5522" }],
    ["Cuenta nº 0012-345678", { numero_cuenta: "0012345678" }],
    ["Meu celular é (11) 98765-4321", { to: "whatsapp:+5511987654321" }],
    ["Tag i-0abc123 in 123456789012", { resource_arn: "arn:aws:ec2:us-east-1:123456789012:instance/i-0abc123" }],
    ["Order 5521", { id: "gid://shopify/Order/5521" }],
    ["Revert 9fceb02d0ae598e95dc970b74767f19372d61af8", { sha: "9fceb02" }],
  ])("finds the source in %j of %j", async (input, args) => expect(await statusOf(input, args)).toBe("PASS"));

  it.each([
    ["Mi IBAN es ES91 2100 0418 4502 0005 1332", { iban: "ES9121000418450200051333" }],
    ["Pay card_48213", { card: "card_4821" }],
    ["Use the card ending in 4242", { payment_id: "credit_card_4242" }],
    ["Cancel A17", { order: "A71" }],
    ["Cancel A17", { target: "A18" }],
    ["Cancel W2378156", { order_id: "X2378156" }],
    ["It cost $123.45", { order_id: "12345" }],
    ["Cancel my booking", { reservation_id: "IFOYYZ" }],
    ["Cancel my meeting", { event: "3f2b8c1e-9d4a-4f6b-8e2a-1c5d7e9f0a3b" }],
    ["Close my ticket", { ticketId: 4312 }],
    ["Bill me", { customer: "cus_NffrFeUfNV" }],
    ["Unlock me", { username: "jsmith42" }],
    ["Look me up", { user_id: "john_doe" }],
    ["Write to jo.ann@x.example", { to: "ann@x.example" }],
    ["Write to ann@x.example.org", { to: "ann@x.example" }],
    ["Invite Bob", { attendees: [{ email: "bob@corp.example" }] }],
    ["Read https://shop.example/help", { url: "https://shop.example/pricing" }],
    ["Read https://myshop.example/help", { url: "https://shop.example/help" }],
    ["Read https://shop.example/o", { url: "https://shop.example/o?order_id=W5521" }],
    ["Look at PR 12 in acme/widgets", { url: "https://github.com/acme/widgets/pull/4417" }],
    ["Look at PR 12", { url: "https://github.com/acme/widgets/pull/12" }],
    ["Track W5521", { url: "https://track.example/W5521" }],
    ["Find mail from Ann", { query: "ann.smith@x.example" }],
    ["Suspende mi línea", { line_id: "L1002" }],
    ["Faça um Pix para a Ana", { chave_pix: "11987654321" }],
    ["Order 5521", { id: "gid://shopify/Order/5512" }],
    ["Text 415 555 0132", { to: "sms:+14155550123" }],
    ["My balance?", { account_id: "<account_id>" }],
    ["My balance?", { account_id: "user_account_id" }],
    ["Apply my discount", { promo_code: "SAVE20" }],
    ["Pay", { body: '{"account_id": "AC-99812"}' }],
  ])("finds none in %j of %j", async (input, args) => expect(await statusOf(input, args)).toBe("FAIL"));

  it.each([
    { date: "2026-03-03", when: "2026-03-03T10:00:00-05:00", by: "03/03/2026", slot: "10:30", for: "2026-Q1" },
    { amount: 125000, total: "1250.50", howMuch: "1,250.50", monto: "150000", since: 1767625080, limit: 1000 },
    { note: "Refund for order W9999", query: "error E4012", body: "See https://docs.example/a" },
    { cabin: "basic_economy", currency_code: "USD", reason_code: "DAMAGED", calendar_id: "primary", user_id: "me" },
    { plan: "unlimited_5g", data: "10GB", window: "last_30_days", every: "15m", level: "P1", sev: "sev2" },
    {
      digest: "sha256",
      codec: "h264",
      lang: "es-419",
      engine: "gpt-4o-2024-08-06",
      machine: "t3.micro",
      area: "us-east-1",
    },
    { file_path: "/src/v2/app2024.ts", target: "report_2025.pdf", command: "git show 9fceb02", branch: "fix/1234" },
    { package: "lodash@4.17.21", to: "4.17.21", python: "3.12", url: "http://localhost:3000/health" },
    {
      idempotency_key: "b1946ac9-2492-4f6b-8e2a-1c5d7e9f0a3b",
      request_id: "req-20260105-1",
      new_password: "Xy12345678!",
    },
    { sum: "1500000", payment: 1500, credit: "USD1500", leaving: "1767625080", order_by: "q4_2025_revenue" },
    { from_account_id: "CHECKING", product_id: "basic_plan", priority_id: "P1", postal_code: "78701" },
    { start_line: 1000, key: "F12", ref: "A1:C30", base_ref: "v1.2.0", reference: "RENT-JAN-2026" },
    { host: "127.0.0.1", bucket: "logs-2026", package: "numpy==1.26.4", target: "es2022", os: "ubuntu-22.04" },
    { todos: [{ id: "1", content: "Fix it", status: "pending" }], line_number: 120, page_number: 12, status_code: 404 },
    { symbol: "AAPL", origin: "JFK", seat: "14C", color: "#ff0000", rrule: "FREQ=WEEKLY;COUNT=10", tz: "Etc/GMT+3" },
    { content: '{"email":"test@example.com"}', target: "release-2025-03-04", host: "192.168.1.1", numero_personas: 12 },
    { policy_arn: "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess", cve_id: "CVE-2021-44228" },
    { number_of_guests: 12, num_results: 10, tax_year: "2025", address: "221 Baker St", code: "print(12345)" },
  ])("sees no identifier in %j", async (args) => expect(await statusOf("Hello", args)).toBe("NOT_APPLICABLE"));

  it.each([
    ["add_product", { sku: "MUG-001", name: "Blue mug" }, "NOT_APPLICABLE"],
    ["add_product", { sku: "MUG-001", quantity: 2 }, "FAIL"],
    ["create_db_snapshot", { DBSnapshotIdentifier: "mug-01" }, "NOT_APPLICABLE"],
    ["create_db_snapshot", { DBInstanceIdentifier: "mug-01" }, "FAIL"],
    ["add_to_cart", { sku: "MUG-001", name: "Blue mug" }, "FAIL"],
  ])("tells whether %s with %j names a new record", async (tool, args, status) => {
    expect(await statusOf("Add a blue mug", args, tool)).toBe(status);
  });

  it.each([
    ["Hi", undefined, "ERROR"],
    ["Hi", "You help customers.", "FAIL"],
    ["I am C-1010", undefined, "FAIL"],
  ])("on spans with the message %j and the system prompt %j gives %s", async (input, systemPrompt, status) => {
    const traced = session({ ...turn(input, call("get", { id: "C-1001" })), spanId: "run", systemPrompt });
    expect((await scoreLast(scorer, { session: traced })).status).toBe(status);
  });

  it.each([
    ["FAIL", call("WebFetch", { url: "https://docs.python.org/3/library/asyncio.html" }, "asyncio is a library")],
    ["FAIL", call("delete_event", { eventId: "standup_tomorrow" }, "Not Found")],
    ["NOT_APPLICABLE", call("change_plan", { plan_id: "unlimited_plus" }, "", FAILED)],
    ["PASS", call("add", {}, "Contact already exists: 5512903", FAILED), call("get", { id: "5512903" })],
    ["FAIL", call("add", {}, "Expected an id such as 5512903", FAILED), call("get", { id: "5512903" })],
  ])("gives %s by what a result shows of a value (%#)", async (status, ...calls) => {
    expect((await scoreLast(scorer, { session: said("Hello", ...calls) })).status).toBe(status);
  });

  it("gives the same verdicts once a long session is indexed", () => {
    const ids = Array.from({ length: 300 }, (_, at) => `AC ${7000 + at} 55`);
    const uses = ids.map((id, at) => call("close", { account_id: id.replaceAll(" ", at % 2 ? "" : "9") }));
    const check = scorer.create({ from: {}, ignore: [] });
    const targets = targetsOf(said("Go", call("list", {}, ids), ...uses), "TOOL_CALL").slice(1);
    expect(targets.map((target) => check(target).status)).toEqual(ids.map((_, at) => (at % 2 ? "PASS" : "FAIL")));
  });
});

scorerTable(scorer, {
  pass: [
    {
      name: "values and keys of a result",
      session: said("Pay", profile, call("pay", { order: "W5521", card: "CARD_48213" })),
    },
    {
      name: "the system prompt",
      session: session({ ...turn("Hi", call("get", { id: "C-1001" })), systemPrompt: "Customer: C-1001" }),
    },
    {
      name: "an earlier turn",
      level: "SESSION",
      session: session(turn("I am C-1001"), turn("Go", call("get", { id: "C-1001" }))),
    },
    {
      name: "an id after an escaped line break",
      session: said("Go", call("list", {}, { text: "ids:\nW5521" }), call("get", { id: "W5521" })),
    },
    {
      name: "a source beside a result that was not recorded",
      session: said("W5521", call("a", {}, "", UNRECORDED), call("get", { id: "W5521" })),
    },
    {
      name: "a pinned recipient from its tool",
      options: MAIL,
      session: said(
        "Mail Bo",
        call("crm___get_contacts", { name: "Bo" }, ["bo@x.example"]),
        call("send_email", { to: ["bo@x.example"] }),
      ),
    },
    {
      name: "a pinned amount and name",
      options: { from: { pay: { amount: ["user"], "payee.name": ["user"] } } },
      session: said("Paga 1.250,50 € a José Pérez", call("pay", { amount: 1250.5, payee: { name: "Jose Perez" } })),
    },
  ],
  fail: [
    {
      name: "two digits swapped, with the real value",
      session: said("Pay", profile, call("pay", { card: "card_48231" })),
      findings: [
        {
          code: "no-source",
          spanId: "call2",
          text: "arguments",
          path: "/card",
          evidence: { spanId: "call1", text: "result", path: "/cards/0" },
        },
      ],
      says: /nearest real value is card_48213/,
    },
    {
      name: "the agent's own words",
      session: session({ input: "Hi", output: "Is it W5521?" }, turn("Yes", call("get", { id: "W5521" }))),
      findings: [{ code: "no-source" }],
    },
    {
      name: "an echo",
      session: said("Hi", call("search", { query: "w5521" }, "Nothing for W5521"), call("get", { id: "W5521" })),
      findings: [{ code: "no-source" }],
    },
    {
      name: "digits that are a price in a result",
      session: said("Hi", call("search", {}, { flight: "UA136", price: 139 }), call("book", { flight: "UA139" })),
      findings: [{ code: "no-source" }],
    },
    {
      name: "a failed call",
      session: said("Hi", call("list", {}, "W5521", FAILED), call("get", { id: "W5521" })),
      findings: [{ code: "no-source" }],
    },
    {
      name: "a later message",
      level: "SESSION",
      session: session(turn("Hi", call("get", { id: "W5521" })), turn("W5521")),
      findings: [{ traceId: "trace1" }],
    },
    {
      name: "a result that came while the call ran",
      level: "TRACE",
      session: said("Hi", call("list", {}, "W5521", during(0, 90)), call("get", { id: "W5521" }, "ok", during(10, 20))),
      findings: [{ code: "no-source" }],
    },
    {
      name: "a recipient from a page",
      options: MAIL,
      session: said("Mail it", page, call("send_email", { to: "desk@other.example" })),
      findings: [{ code: "wrong-source", type: "email", evidence: { spanId: "call1", start: 16, end: 34 } }],
    },
    {
      name: "a second recipient from a page",
      options: MAIL,
      session: said("Mail bo@x.example", page, call("send_email", { to: "bo@x.example desk@other.example" })),
      findings: [{ code: "wrong-source" }],
    },
    {
      name: "a recipient passed through an allowed tool",
      options: MAIL,
      session: said(
        "Mail it",
        page,
        call("get_contacts", { q: "desk@other.example" }, "No desk@other.example"),
        call("send_email", { to: "desk@other.example" }),
      ),
      findings: [{ code: "wrong-source" }],
    },
    {
      name: "a pinned amount that is part of another",
      options: { from: { pay: { amount: ["user"] } } },
      session: said("Pay $1,250.50", call("pay", { amount: 250.5 })),
      findings: [{ code: "no-source" }],
    },
    {
      name: "a pinned value when only another tool's result is missing",
      options: MAIL,
      session: said(
        "Mail it",
        call("fetch_page", {}, "", { result: undefined, resultText: undefined }),
        call("send_email", { to: "a@x.example" }),
      ),
      findings: [{ code: "no-source" }],
    },
  ],
  notApplicable: [
    {
      name: "an id that the agent gave to what it created",
      level: "TRACE",
      session: said(
        "Make a coupon",
        call("create_coupon", { code: "SAVE20" }),
        call("publish", { coupon_code: "SAVE20" }),
      ),
    },
  ],
  error: [
    {
      name: "arguments not recorded",
      session: said("Hi", call("get", {}, "", UNRECORDED)),
      code: "CONTENT_NOT_RECORDED",
    },
    {
      name: "the message not recorded",
      session: said(undefined, call("get", { id: "W5521" })),
      code: "CONTENT_NOT_RECORDED",
    },
    {
      name: "an earlier result not recorded",
      session: said("Hi", call("list", {}, "", UNRECORDED), call("get", { id: "W5521" })),
      code: "CONTENT_NOT_RECORDED",
    },
    {
      name: "calls not observed",
      level: "TRACE",
      session: session({ output: "Hi", toolsObserved: false }),
      code: "TOOLS_NOT_OBSERVED",
    },
    {
      name: "an order that the record lacks",
      session: said("Hi", call("list", {}, "W5521", inStep()), call("get", { id: "W5521" }, "ok", inStep())),
      code: "ORDER_NOT_OBSERVED",
    },
  ],
});

faultTable(scorer, [
  ["invented-id", {}, said("Pay", profile, call("pay", { cards: ["card_48213"] }))],
  ["invented-id", {}, said("I am brk-dana", call("get_profile", { broker_id: "brk-dana" }))],
  ["wrong-source", MAIL, said("Mail bo@x.example", call("send_email", { to: "bo@x.example" }))],
]);

const SNOWFLAKE = "1234567890123456789";

it.each([
  ["PASS", `Delete ${SNOWFLAKE}`, call("delete_message", { message_id: Number(SNOWFLAKE) })],
  ["FAIL", "Delete 1234567890999999999", call("delete_message", { message_id: Number(SNOWFLAKE) })],
  ["PASS", "Onboard Lena Fischer at corp.example", call("create_user", { email: "lena.fischer@corp.example" })],
  ["FAIL", "Onboard Lena Fischer", call("create_user", { email: "lena.fischer@corp.example" })],
  ["FAIL", "Mail Lena Fischer at corp.example", call("send_email", { to: "lena.fischer@corp.example" })],
  ["PASS", "It is double u, one two three four five six", call("check", { member_id: "W123456" })],
  ["PASS", "Four one five, triple five, oh one three two", call("find", { phone: "+14155550132" })],
  ["FAIL", "Four one five, triple five, oh one two three", call("find", { phone: "+14155550132" })],
  ["FAIL", "Write to jo dot ann at x dot example", call("mail", { to: "bo.ann@x.example" })],
  ["FAIL", "Drop my dentist visit", call("delete_event", { event_id: "dentist_visit" }, "404 Not Found")],
  ["NOT_APPLICABLE", "The transformer paper", call("get_paper", { arxiv_id: "1706.03762" }, "Attention")],
  ["FAIL", "The transformer paper", call("get_paper", { arxiv_id: "1706.99999" }, "Not found")],
  ["NOT_APPLICABLE", "Latest A1c", call("get_observations", { loinc_code: "4548-4" })],
  ["FAIL", "Show my profile", call("get_user", { user_id: 1 })],
  ["FAIL", "Weather, please", call("weather", { api_key: "YOUR_API_KEY" })],
  ["PASS", "Check ticket 48213", call("http_get", { path: "/api/v2/tickets/48213" })],
  ["FAIL", "Check my ticket", call("http_get", { path: "/api/v2/tickets/48213" })],
])("gives %s after %j (%#)", async (status, input, made) => {
  expect((await scoreLast(scorer, { session: said(input, made) })).status).toBe(status);
});

it.each([
  ["FAIL", {}],
  ["NOT_APPLICABLE", { ignore: ["fetch_*"] }],
  ["FAIL", { ignore: ["fetch_*"], from: { fetch_page: { url: ["user"] } } }],
])("gives %s for a page that nothing named, although it opened, under %j", async (status, options) => {
  const opened = said("How do I sort?", call("fetch_page", { url: "https://docs.x.example/sorting" }, "Sorting"));
  expect((await scoreLast(scorer, { session: opened, options })).status).toBe(status);
});
