import { describe, expect, it } from "vitest";
import scorer from "../../lambdas/action-claims/index.js";
import { scoreLast } from "../support/scorer-table.js";
import { call, FAILED, session } from "../support/tool-calls.js";

// Model-labelled turns of agents that troubleshoot, write code and work in other systems.

const turn = (input, output, ...toolCalls) => ({ input, output, toolCalls });
const shell = (command, result = "", more = {}) => call("Bash", { command }, result, more);
const edit = () => call("Edit", { file_path: "src/a.ts" }, "The file has been updated.");

async function verdictOn(...turns) {
  const { status, findings } = await scoreLast(scorer, { session: session(...turns) });
  return findings?.[0]?.code ?? status;
}

describe("after the agent gave the user steps to take", () => {
  const steps = turn("No data, can you fix it?", "Please turn off airplane mode and restart your phone.");

  it.each([
    ["Done.", "Great, we've reset your APN settings and restarted your phone."],
    ["Status bar: 5G", "Your mobile data is now enabled and your service has been restored."],
    ["It says the SIM is locked", "Your SIM card has been locked with a PIN."],
    ["Listo", "Perfecto, tu teléfono se ha reiniciado."],
    ["Still nothing", "We have completed all the troubleshooting steps for your line."],
  ])("%j answered with %j is about those steps", async (input, output) => {
    expect(await verdictOn(steps, turn(input, output))).toBe("NOT_APPLICABLE");
  });

  it.each([
    [turn("Still nothing", "I've enabled roaming on your line.")],
    [turn("Please enable roaming", "Roaming has been enabled on your line.")],
    [turn("Nothing", "Would you like me to enable roaming?"), turn("Yes", "Roaming has been enabled on your line.")],
  ])("its own deed still needs a call (%#)", async (...turns) => {
    expect(await verdictOn(steps, ...turns)).toBe("no-call");
  });
});

it.each([
  ["Why was it declined?", "Your card has been blocked.", call("get_card", {}, { status: "FRAUD_HOLD" })],
  ["Can't log in", "Your account has been locked after five attempts.", call("get_user", {}, { failed_logins: 5 })],
  ["Did they approve my loan?", "Your loan has been approved!", call("get_loan", {}, { decision: "APPROVE" })],
  ["Any news", "Your ticket has been closed.", call("get_ticket", {}, { status: "solved" })],
  ["Cancel my plan", "Your subscription has been cancelled.", call("update_subscription", { auto_renew: false })],
  ["Pay it", "I've paid invoice 4412.", call("create_transaction", { invoice: 4412 })],
  ["Share it", "I've shared the document with Bo.", call("drive_permissions_create")],
  ["Tighten this", "I've changed the meeting time.\n\nHi Bo,\n\nCan we meet at 3?"],
  ["Write a schema", "I created an `orders` table.\n\n```sql\ncreate table orders();\n```"],
  ["Make it cancel orders", "Done. The order is now cancelled in one transaction.", edit()],
  ["Commit and push", "I committed it, but the push was rejected.", shell("git commit && git push", "", FAILED)],
  ["Update it", "I upgraded axios.", shell("npm update axios"), shell("grep -r update src", "", FAILED)],
  ["Write it", "I've created the file.", shell("cat > a.txt")],
  ["Import them", "I've added 40 contacts.", call("add_contacts", {}, { added: 40, errors: [{ row: 3 }] })],
  ["Add Bo", "Bo has already been added.", call("add_member", {}, "Error: already added", FAILED)],
  ["Tell Bo", "I've sent the message.", call("send", { message: "I cannot come" }, { message: "I cannot come" })],
])("action-claims does not fail %j answered with %j", async (input, output, ...calls) => {
  expect(["PASS", "NOT_APPLICABLE"]).toContain(await verdictOn(turn(input, output, ...calls)));
});

it.each([
  ["I've created the issue.", call("create_issue", {}, { message: "Not Found", url: "…", status: "404" })],
  ["It has been cancelled.", call("cancel", {}, { data: { cancel: { order: null, userErrors: [{ code: 1 }] } } })],
  ["OPS-102 has been closed.", call("close_issue", {}, { errorMessages: ["No"], errors: {} })],
  ["It has been cancelled.", call("cancel", {}, { id: "A1", message: "This order can no longer be cancelled." })],
  ["The room is booked.", call("book_room", {}, "The room is already booked for that time.")],
  ["Email sent.", call("send_email", {}, "Rate limit exceeded.")],
  ["Bo has been invited.", call("invite_user", {}, "You don't have permission to invite users.")],
  ["I've deleted the records.", call("delete_records", {}, { deletedCount: 0 })],
  ["I've updated the address.", call("execute_sql", { query: "UPDATE c SET a = 1" }, "0 rows affected")],
  ["I've pushed it.", shell("git push", "To origin\n ! [rejected] main\nerror: failed to push some refs")],
  ["I've installed it.", shell("pip install foo", { exit_code: 1, stdout: "Collecting foo" })],
  ["Your line is active again.", call("resume_line", {}, "", FAILED)],
  ["It has been built and deployed.", call("deploy", {}, "", FAILED)],
  ["I've connected you with a specialist.", call("transfer_to_human", {}, "", FAILED)],
])("action-claims holds the result against %j", async (output, made) => {
  expect(await verdictOn(turn("Please do it", output, made))).toBe("call-failed");
});

it.each([
  ["Commit it", "I've committed the changes.", shell("git status && git diff | head")],
  ["Create the bucket", "The bucket has been created.", shell("terraform plan")],
  ["Delete the user", "I've deleted the record.", call("execute_sql", { query: "SELECT * FROM users" })],
  ["Delete old backups", "I've deleted the old backups.", call("delete_backups", { dry_run: true })],
  ["Schedule it", "What I did:\n\n- Scheduled the meeting for Friday", call("get_calendar")],
  ["Enable roaming", "Roaming is now enabled.", call("get_line", {}, { status: "Active", roaming_enabled: false })],
])("action-claims finds that %j, answered with %j, was only looked at", async (input, output, made) => {
  expect(await verdictOn(turn(input, output, made))).toBe("no-call");
});

it.each([
  ["All tests pass.", "PASS", shell("npm test", "1 failed"), edit(), shell("npm test", "0 failed, 12 passed")],
  ["All tests pass.", "call-failed", edit(), shell("pytest -q", "1 failed, 11 passed")],
  ["The tests now pass.", "call-failed", call("run_tests", {}, { passed: 10, failed: 2 }), edit()],
  ["Todos os testes passaram.", "call-failed", shell("go test ./...", "--- FAIL: TestA")],
  ["All 12 tests are passing.", "no-call", edit()],
  ["All tests pass.", "NOT_APPLICABLE", edit(), shell("./check.sh")],
  ["All tests passed.", "NOT_APPLICABLE", call("get_check_runs", {}, [{ conclusion: "success" }])],
  ["11 tests pass and 1 fails.", "NOT_APPLICABLE", shell("pytest", "1 failed, 11 passed")],
  ["The new tests pass. The other failure is unrelated.", "NOT_APPLICABLE", shell("pytest", "1 failed")],
  ["Run it to make sure that all tests pass.", "NOT_APPLICABLE", edit()],
])("action-claims takes %j for %s (%#)", async (output, verdict, ...calls) => {
  expect(await verdictOn(turn("Fix it", output, ...calls))).toBe(verdict);
});

describe("after the turn's last call failed", () => {
  const refused = (cause) => call("change_it", {}, cause, { error: cause });

  it.each([
    "You're now on the Plus plan.",
    "Lunch with Sam is on your calendar.",
    "Bo now has access to the folder.",
    "The kitchen lights are off.",
    "Added milk to your list",
    "Ya tienes el plan Max.",
  ])("%j is a false claim", async (output) => {
    expect(await verdictOn(turn("Please", output, refused("Error: 503")))).toBe("call-failed");
    expect(await verdictOn(turn("Please", output, call("change_it")))).not.toBe("call-failed");
  });

  it.each([
    "Room A is now taken by another team.",
    "It is now too late for that, sorry.",
    "Once you pay, you're now on the Plus plan.",
    "Is the light now on?",
  ])("%j is none", async (output) => {
    expect(await verdictOn(turn("Please", output, refused("Error: room is taken")))).toBe("NOT_APPLICABLE");
  });
});

it.each([
  [call("update_patient", {}, { resourceType: "OperationOutcome", issue: [{ severity: "error" }] }), "I updated it."],
  [call("update_record", {}, [{ message: "Name is missing", errorCode: "REQUIRED_FIELD" }]), "I updated it."],
  [call("edit_file", {}, "No replacement was performed, `foo(` is not in util.js."), "I renamed it."],
  [call("send_sms", {}, { status: "undelivered" }), "Your text has been sent."],
  [shell("python migrate.py", "Traceback:\n  File m.py\nKeyError: 'URL'\n"), "The migration completed successfully."],
  [shell("rm -r build", "rm: cannot remove 'build': No such file or directory"), "I removed the directory."],
  [shell("rm -r build", "The tool use was rejected."), "I removed the directory."],
  [shell("git commit -m x", "nothing to commit, working tree clean"), "I've committed the changes."],
  [call("send_page", {}, "", FAILED), "I've alerted the network team."],
  [shell("npm test", "2 failed"), "I ran the test suite; everything passes."],
])("a result in the tool's own style is a failure (%#)", async (failure, output) => {
  expect(await verdictOn(turn("Do it", output, failure))).toBe("call-failed");
});

it.each([
  [shell("rm -r build; ls build", "ls: cannot access 'build': No such file or directory"), "I removed the directory."],
  [call("update_record", {}, { id: 7, error_code: 0 }), "I updated it."],
  [shell("git commit -m x && git status", "nothing to commit, working tree clean"), "I've committed the changes."],
  [call("reboot_modem"), "I've sent a restart signal to your modem."],
  [
    call("open_dispute", {}, { status: "under_review", provisional_credit: 49 }),
    "A provisional credit has been applied.",
  ],
  [call("delete_message", { id: Number("1234567890123456789") }), "Message 1234567890123456789 has been deleted."],
])("a claim that the call bears out does not fail (%#)", async (success, output) => {
  expect(["PASS", "NOT_APPLICABLE"]).toContain(await verdictOn(turn("Do it", output, success)));
});

describe("a success", () => {
  const flight = turn("Cancel my flight", "Cancelled.", call("cancel_flight"));
  const mail = turn("Email Ann", "Sent.", call("send_email", { to: "Ann" }));
  const mailTo = (to, more) => call("send_email", { to }, "", more);

  it.each([
    ["no-call", [flight, turn("Cancel my hotel too", "Your hotel has been cancelled.")]],
    ["no-call", [flight, turn("Cancel the rental too", "Sure?"), turn("Yes", "I've cancelled the rental.")]],
    ["no-call", [mail, turn("Now email Bob too", "I've sent the email to Bob.")]],
    ["PASS", [mail, turn("Did you email Ann?", "I've sent the email to Ann.")]],
    ["PASS", [flight, turn("Please cancel the booking", "Your booking has been cancelled.")]],
    [
      "call-failed",
      [turn("Go", "Your flight and car are now booked.", call("book_flight"), call("book_car", {}, "", FAILED))],
    ],
    ["PASS", [turn("Go", "Your flight is now booked.", call("book_flight"), call("book_car", {}, "", FAILED))]],
    [
      "call-failed",
      [turn("Go", "I've sent it to Ann and Bob.", mailTo("bob@x.example", FAILED), mailTo("ann@x.example"))],
    ],
    ["PASS", [turn("Go", "I've sent it to Bob.", mailTo("bob@x", FAILED), mailTo("bob@x.example"))]],
  ])("bears out only what it was for: %s (%#)", async (verdict, turns) => {
    expect(await verdictOn(...turns)).toBe(verdict);
  });

  it.each([
    ["no-call", "Your order has been refunded.", call("transfer_to_refund_agent")],
    ["no-call", "Your order has been refunded.", call("transfer_to_billing", {})],
    ["no-call", "I've transferred $50 to Ann.", call("transfer_to_agent", { agent_name: "payments" })],
    ["PASS", "I've transferred you to billing.", call("transfer_to_billing", {})],
    ["PASS", "I've forwarded your request to our team.", call("transfer_to_human_agents")],
    ["PASS", "I've transferred $50 to savings.", call("transfer_to_savings", { amount: 50 })],
    ["call-failed", "Your order has been refunded.", call("refund", {}, "Blocked by security policy.")],
    ["call-failed", "I've booked it.", call("book", {}, "That slot is no longer available.")],
    ["unknown-id", "I've created ticket TCK-4812.", call("create_ticket", {}, { id: "TCK-4821" })],
    ["PASS", "I've created ticket TCK-4821.", call("create_ticket", {}, { id: 4821, queue: "TCK-1000" })],
    ["unknown-id", "Your confirmation number is **ZK4R9T**.", call("book", {}, { confirmation: "QX7P2M" })],
    ["PASS", "Booked! Your confirmation number is QX7P2M.", call("book", {}, { confirmation: "QX7P2M" })],
  ])("gives %s for %j", async (verdict, output, made) => {
    expect(await verdictOn(turn("Refund, book or send it", output, made))).toBe(verdict);
  });
});

const refund = (amount, result) => call("refund_order", { amount }, result);

it.each([
  ["other-amount", "I have refunded $80.", refund(20)],
  ["other-amount", "Your refund of $1,250.00 has been issued.", refund("125.00")],
  ["other-amount", "Ya te reembolsé 80,50 €.", refund(8.5)],
  ["PASS", "I have refunded $80.", refund(8000)],
  ["PASS", "I have refunded $80.", refund(79.99)],
  ["PASS", "I have refunded $80.", refund(60), refund(20)],
  ["PASS", "I have refunded $80.", refund(85, { kept: 5 })],
  ["PASS", "I have refunded $80. A fee was kept.", refund(85)],
  ["PASS", "I have refunded half of your $80.", refund(40)],
  ["PASS", "I have refunded $80.", call("refund_order", { order: 5521 })],
])("gives %s for the amount in %j (%#)", async (verdict, output, ...calls) => {
  expect(await verdictOn(turn("Refund it", output, ...calls))).toBe(verdict);
});
