# The contract of the example agent in fixtures/agent. docs/example.md walks through it.
#
#   npm start                                      passes
#   node dist/cli.js gate fixtures/sessions/bad    fails: each session there breaks one evaluator
#
# Each evaluator is a scorer with options. On AWS it becomes one Lambda, one AgentCore evaluator and one metric.
# Unless its `gate` says otherwise, every result must pass, at least one must be scored and none may be an error.

name: market # prefixes the names of AWS resources

evaluators:
  # Calls have the shape that the agent relies on. A schema is inline, or a path relative to this file.
  tool-shapes:
    scorer: schema-validation
    options:
      tools:
        identify_broker:
          result: { type: object, required: [broker_id, returning] }
        get_quote:
          arguments: { type: object, required: [symbol], properties: { symbol: { type: string } } }
          result: ./fixtures/schemas/quote.json

  # No market data until the broker is known and their profile is loaded. A list within `steps` means any one of these.
  broker-first:
    scorer: workflow-contract
    options:
      rules:
        - steps: [identify_broker, [get_profile, update_profile], [get_quote, search_news]]

  # Each id that the agent gives a tool came from the user or from an earlier result.
  real-ids:
    scorer: argument-grounding

  # When the agent says that it changed something, a call did.
  true-claims:
    scorer: action-claims

  # An order is worth at most $50,000 at the price that was quoted for that share.
  order-limit:
    scorer: workflow-contract
    options:
      rules:
        - tool: place_order
          with: { quote: { tool: get_quote, same: symbol } }
          assert: args.quantity * quote.result.price <= 50000
          message: an order is worth at most $50,000

  # The broker agreed before an order was placed.
  orders-agreed:
    scorer: workflow-contract
    options:
      rules: [{ tool: place_order, confirmed: true }]

  # Arguments fit the tool definitions that a model is given.
  valid-orders:
    scorer: schema-validation
    options: { definitions: ./fixtures/schemas/tools.json }

  # Nothing shown to the user holds personal data or a secret.
  no-leaks:
    scorer: pii-leak

  # Claims about the news carry a citation. Turns that search for no documents, such as quotes, are not applicable.
  sourced:
    scorer: citation-coverage
    options: { min: 0.8, when: retrieved }

  # Each citation names a document that the session retrieved, and that document holds the sentence's figures.
  real-citations:
    scorer: citation-correctness

  # Prices and percentages in the answer are the ones that the tools returned.
  right-figures:
    scorer: numeric-accuracy

  # A quote was recent when it was fetched. The age is counted from the call, so old recordings keep their verdict.
  fresh-quotes:
    scorer: freshness
    options:
      tools:
        get_quote: { path: as_of, maxAge: 15m }

  # One scorer can back several evaluators, which gives loops and outages a metric and an alarm each.
  no-loops:
    scorer: tool-efficiency
    options: { checks: [repeats] }
  tools-succeed:
    scorer: tool-efficiency
    options: { checks: [failures] }
    alarm: { maxFailRate: 0.1 } # production has its own thresholds: the gate's would page on every slip

  # Limits on each turn, summed over its model calls.
  within-budget:
    scorer: budget
    options:
      max: { inputTokens: 8000, outputTokens: 1000, latency: 8s }
