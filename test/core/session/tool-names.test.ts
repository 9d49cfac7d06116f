import { expect, it } from "vitest";
import { unmatchedTools } from "../../../core/gate/tool-coverage.js";
import { toolMatcher } from "../../../core/session/tool-names.js";

it.each([
  "functions.delete_account",
  "default_api:delete_account",
  "crm/delete_account",
  "crm::delete_account",
  "crm__delete_account",
  "crm___delete_account",
  "mcp__crm__delete_account",
  "Accounts-delete_account",
  "crm-delete_account",
  "functions.crm.delete_account",
])("matches a tool under %s", (name) => {
  expect([toolMatcher("delete_account")(name), toolMatcher("delete_*")(name)]).toEqual([true, true]);
});

it.each([
  ["delete_account", "undo_delete_account"],
  ["account", "delete-account"],
  ["delete_account", "delete_account.preview"],
  ["crm.delete_account", "billing.delete_account"],
])("does not take %s for %s", (pattern, name) => expect(toolMatcher(pattern)(name)).toBe(false));

it.each([
  ["delete_acount*", "delete_account", true],
  ["delte_*", "functions.delete_account", true],
  ["*_acount", "delete_account", true],
  ["delete_*", "deleteAccount", true],
  ["crm.delete_account", "delete_account", true],
  ["delete_account", "mcp_crm_delete_account", true],
  ["set_*", "get_account", false],
  ["cancel_*", "cancellation_policy", false],
  ["unlock_*", "lock_card", false],
  ["delete_*", "get_account", false],
])("whether %s is a slip for %s: %s", (name, called, isSlip) => {
  const evaluators = [{ name: "e", traits: { tools: [name] } }];
  const [{ meant }] = unmatchedTools(evaluators, evaluators, new Set([called]));
  expect(meant !== undefined).toBe(isSlip);
});

it("matches a name after which a model left a control token", () => {
  expect(toolMatcher("delete_account")("functions.delete_account<|channel|>commentary")).toBe(true);
});
