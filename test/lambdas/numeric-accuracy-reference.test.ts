import { afterAll, afterEach, describe, expect, it, vi } from "vitest";
import scorer from "../../lambdas/numeric-accuracy/index.js";
import { loopback } from "../support/loopback.js";
import { scoreLast, scorerTable } from "../support/scorer-table.js";
import { call, session } from "../support/session.js";

const PRICES = { AAPL: 189.2, MSFT: "410.50", "BRK.B": 402, NULL: null };
const requests = [];
const server = await loopback((request, _body, response) => {
  requests.push(request);
  const symbol = new URL(request.url, server.url).searchParams.get("s");
  if (symbol === "SLOW") return;
  if (symbol === "MOVED") return response.writeHead(302, { location: "/?s=AAPL" }).end();
  response.writeHead(symbol in PRICES ? 200 : 503).end(JSON.stringify({ quotes: [{ last: PRICES[symbol] }] }));
});
afterAll(() => server.close());
afterEach(() => vi.unstubAllEnvs());

const reference = { url: `${server.url}/?s={symbol}&at={time}`, path: "quotes[0].last" };
const live = { reference: { ...reference, url: `${server.url}/?s={symbol}` } };
const row = (name, turn, more = {}) => ({ name, session: session(turn), options: { reference }, ...more });

scorerTable(scorer, {
  pass: [
    row("a price within the tolerance", "AAPL rose 1.5% to $190.00.", { says: "largest drift is 0.4%" }),
    row("two symbols", "| Symbol | Price |\n|---|---|\n| MSFT | $410.50 |\n| BRK.B | $402 |"),
    row(
      "amounts that are no price",
      "AAPL is $189, up $2.30. Its 52-week high is $237. 10 shares of AAPL cost $1,892.",
    ),
    row("a fresh answer and a live price", { output: "AAPL is $189.", end: Date.now() }, { options: live }),
    row("a JSON Pointer", "AAPL is $189.", { options: { reference: { ...reference, path: "/quotes/0/last" } } }),
  ],
  fail: [
    row("a price that has drifted", "I think AAPL is $198.20.", {
      findings: [{ code: "price-drift", start: 16, end: 23 }],
      says: "the answer says AAPL is $198.20; the reference has 189.2, a drift of 4.8%",
    }),
    row("a second price for a symbol", "AAPL is $189.20. Yes, AAPL is $1,189.20.", {
      findings: [{ start: 30 }],
      value: 0.5,
    }),
    row(
      "a company's name",
      { toolCalls: [call("get_quote", { symbol: "MSFT" })], output: "Microsoft is at $500." },
      { findings: [{}] },
    ),
    row("a configured name", "Berkshire is at $500.", {
      options: { reference: { ...reference, symbols: { "BRK.B": ["Berkshire"] } } },
      findings: [{}],
    }),
    row("a drift seen beside a failed lookup", "AAPL is $1 and GONE is $2.", { findings: [{}] }),
    row("a tighter tolerance", "AAPL is $190.50.", { options: { reference, tolerance: 0.001 }, findings: [{}] }),
  ],
  notApplicable: [row("no price of a symbol", "Shipping is USD 5 and the CEO earns $3 million.")],
  error: [
    row("an old answer and a live price", "AAPL is $1.", { options: live, code: "ANSWER_TOO_OLD" }),
    row(
      "an answer with no time",
      { output: "AAPL is $1.", start: undefined, end: undefined },
      { code: "TIME_NOT_RECORDED" },
    ),
    row("an HTTP error", "AAPL is $189.20 and GONE is $2.", { code: "REFERENCE_FAILED", says: "HTTP 503" }),
    row("a redirect", "MOVED is $189.20.", { code: "REFERENCE_FAILED", says: "HTTP 302" }),
    row("a reply with no price", "NULL is $2.", { code: "REFERENCE_FAILED", says: "no price" }),
    row("a timeout", "SLOW is $2.", {
      options: { reference: { ...reference, timeout: "50ms" } },
      code: "REFERENCE_FAILED",
      says: "50 ms",
    }),
    row("a secret that is not set", "AAPL is $2.", {
      options: { reference: { ...reference, secret: { env: "NO_SUCH_TOKEN" } } },
      code: "SECRET_UNAVAILABLE",
    }),
  ],
});

describe("a reference", () => {
  it.each([
    ["Authorization", "Bearer tok-123"],
    ["X-Api-Key", "tok-123"],
  ])("is sent the answer's time, and the secret in %s", async (header, sent) => {
    vi.stubEnv("QUOTES_TOKEN", "tok-123");
    const options = { reference: { ...reference, header, secret: { env: "QUOTES_TOKEN" } } };
    const outcome = await scoreLast(scorer, { session: session("GONE is $2."), options });
    expect(requests.at(-1)).toMatchObject({
      url: "/?s=GONE&at=2026-01-05T12%3A00%3A01.000Z",
      headers: { [header.toLowerCase()]: sent },
    });
    expect(JSON.stringify(outcome)).not.toContain("tok-123");
  });

  it.each([
    [{ tolerance: 0.05 }, "only with `reference`"],
    [{ reference, tolerance: 2 }, "0.02 for 2%"],
    [{ reference: { url: "https://example.com/quote" } }, "{symbol}"],
    [{ reference: { url: "https://example.com/{symbol}/{when}" } }, "placeholders"],
    [{ reference: { ...reference, secret: "tok-123" } }, "never holds the secret"],
  ])("refuses %j", (options, message) => expect(() => scorer.options.parse(options)).toThrow(message));
});
