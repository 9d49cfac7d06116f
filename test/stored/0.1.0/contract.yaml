name: stored
evaluators:
  shapes:
    scorer: schema-validation
    options: { tools: { get_quote: { result: { type: object, required: [price] } } } }
  order:
    scorer: workflow-contract
    options: { rules: [{ steps: [identify_broker, [get_quote, search_news]] }] }
  leaks: { scorer: pii-leak, gate: { minPassRate: 0.5 }, alarm: { maxFailRate: 0.2 } }
  refuses: { scorer: refusal-match }
  helpful: { builtin: Builtin.Helpfulness, gate: { minMean: 0.7 } }
agent: { url: "http://127.0.0.1:8080/invocations" }
online: { sampling: 10, serviceName: market.DEFAULT, logGroups: [/agents/market] }
