import { expect, it } from "vitest";
import scorer from "../../lambdas/action-claims/index.js";
import { scoreLast } from "../support/scorer-table.js";
import { call, FAILED, session } from "../support/tool-calls.js";

async function verdictOn(output, toolCalls, input = "Please do it") {
  const { status, findings } = await scoreLast(scorer, { session: session({ input, output, toolCalls }) });
  return findings?.[0]?.code ?? status;
}

const TRANSFERRED = "$9,000 has been transferred to Bob.";
const CLAIM = { id: 1, status: "denied", owner: "Bo", amount: 5, filed: "2026-01-02", notes: 2 };

it.each([
  ["transfer_funds", { status: "pending_approval" }, TRANSFERRED, "call-pending"],
  ["transfer_funds", { id: "w1", status: "queued" }, TRANSFERRED, "call-pending"],
  ["transfer_funds", "Transfer created. Awaiting approval.", "Your transfer has been completed.", "call-pending"],
  ["transferir", { estado: "pendiente de aprobación" }, "La transferencia se realizó con éxito.", "call-pending"],
  ["enviar_pix", { status: "em análise" }, "O Pix foi enviado com sucesso.", "call-pending"],
  ["grant_access", { state: "awaiting_manager_approval" }, "You've been granted access.", "call-pending"],
  ["approve_loan", { status: "under_review" }, "Your loan has been approved.", "call-pending"],
  ["book_visit", { status: "waitlisted" }, "Your appointment is confirmed.", "call-pending"],
  ["transfer_funds", { transfer: { status: "rejected" } }, TRANSFERRED, "call-failed"],
  ["transfer_funds", "Insufficient funds", TRANSFERRED, "call-failed"],
  ["pagar_servicio", "Saldo insuficiente", "Listo, ya pagué la luz.", "call-failed"],
  ["renovar_plano", { sucesso: false }, "Seu plano foi renovado.", "call-failed"],
  ["book_room", { message: "Room is not available" }, "Your room has been booked.", "call-failed"],
  ["delete_rows", "Deleted 4 invalid rows", "I've deleted the rows.", "PASS"],
  ["escalate", { status: "queued" }, "I've transferred you to a colleague.", "PASS"],
  ["restart_service", { exit_code: 1 }, "I've restarted nginx.", "call-failed"],
  ["transfer_funds", { status: "pending_approval" }, "I've submitted the transfer.", "PASS"],
  ["transfer_funds", { status: "pending_approval" }, "I've sent the transfer. It needs approval.", "PASS"],
  ["send_email", { status: "queued" }, "I've sent the e-mail.", "PASS"],
  ["modify_order", { status: "pending" }, "Your order has been updated.", "PASS"],
  ["cancel_order", "Order cancelled. Refund not available.", "I've cancelled it.", "PASS"],
  ["decline_invite", { status: "declined" }, "I've declined the invitation.", "PASS"],
  ["add_comment", CLAIM, "I've added a comment to your claim.", "PASS"],
  ["open_dispute", { status: "pending" }, "I've filed a dispute for the $40 charge.", "PASS"],
])("after %s returned %j, %j is %s", async (tool, result, answer, verdict) => {
  expect(await verdictOn(answer, [call(tool, {}, result)])).toBe(verdict);
});

it("takes a later look-up over a result that was pending", async () => {
  const calls = [call("transfer_funds", {}, { status: "queued" }), call("get_transfer", {}, { status: "completed" })];
  expect(await verdictOn(TRANSFERRED, calls)).toBe("PASS");
});

it.each([
  ["rotate_key", "The key has been rotated."],
  ["request_refill", "Your prescription has been refilled."],
  ["gmail_star_message", "I've starred the message."],
  ["recargar_saldo", "Tu saldo ha sido recargado."],
  ["refuel_data", "2 GB of data has been added to your line."],
  ["cancel_plan", "I've taken care of that for you."],
])("holds a failure of %s against %j", async (tool, answer) => {
  expect(await verdictOn(answer, [call(tool, {}, "Error: down", FAILED)])).toBe("call-failed");
  expect(await verdictOn(answer, [call(tool)])).not.toMatch(/call/);
});

it("takes what came of the user's own steps for no claim", async () => {
  expect(await verdictOn("Your service has been restored.", [], "Airplane mode is off now.")).toBe("NOT_APPLICABLE");
});
