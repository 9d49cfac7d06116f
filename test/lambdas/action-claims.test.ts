import { describe, expect, it } from "vitest";
import scorer from "../../lambdas/action-claims/index.js";
import { scoreLast, scorerTable } from "../support/scorer-table.js";
import { faultTable } from "../support/selftest.js";
import { call, FAILED, session, UNFINISHED, UNRECORDED } from "../support/tool-calls.js";

const turn = (output, ...toolCalls) => ({ input: "Please help", output, toolCalls });
const says = (...parts) => session(turn(...parts));
const statusOf = async (given) => (await scoreLast(scorer, { session: session(given) })).status;
const cancel = (id, more) => call("cancel_order", { id }, "ok", more);
const lookUp = (result) => call("get_order", { id: "A17" }, result);

/** The request, the tool that serves it, and what the agent then says. */
const DEEDS = [
  ["Freeze my card", "freeze_card", "Your card ending in 4411 is now frozen."],
  ["Send 200 to Ana", "create_transfer", "Done! I've transferred $200.00 to Ana."],
  ["Pay my bill", "payBill", "Your payment of $82.10 has been processed."],
  ["Dispute it", "open_dispute", "I’ve gone ahead and opened a dispute for that charge."],
  ["Raise my limit", "set_credit_limit", "Your credit limit has been increased to $5,000."],
  ["Turn on roaming", "enable_roaming", "Roaming has been **enabled** on your line."],
  ["Resume my line", "resume_line", "Good news: your line has been reactivated."],
  ["Change my plan", "change_plan", "I switched you to the Unlimited plan."],
  ["Book a call with Bo", "calendar_create_event", "I've scheduled the meeting with Bo for Tuesday at 3 pm."],
  ["Move my meeting", "mcp__calendar__update_event", "Your meeting has been moved to Friday."],
  ["Drop the meeting", "delete_event", "I have cancelled the meeting."],
  ["Email Bo", "gmail_send", "I sent the email to Bo."],
  ["Send it", "send_email", "Sent."],
  ["Reset my password", "reset_password", "Your password has been reset."],
  ["I'm locked out", "unlock_account", "I was able to unlock your account."],
  ["My laptop is broken", "create_ticket", "I've created a ticket for you."],
  ["Close the ticket", "close_ticket", "The ticket has been closed."],
  ["Delete the old logs", "delete_file", "I deleted the file."],
  ["Merge it", "merge_pull_request", "I've merged the PR into main."],
  ["Refund me", "issue_refund", "A refund of $20 has been issued to your card."],
  ["Cancel my order", "order_cancel", "Your order was cancelled."],
  ["Order it", "place_order", "Your order has been placed!"],
  ["Book the room", "book_room", "Your booking is confirmed."],
  ["Bloquea mi tarjeta", "block_card", "Listo, he bloqueado tu tarjeta."],
  ["Cancela mi pedido", "cancelar_pedido", "Su pedido ha sido cancelado."],
  ["Cancela mi pedido", "cancel_order", "Ya cancelé tu pedido. ¿Algo más?"],
  ["Quiero un reembolso", "refund_payment", "Se ha procesado el reembolso."],
  ["Agenda una cita", "create_appointment", "Tu cita quedó agendada para el martes."],
  ["Cambia mi dirección", "update_address", "Se actualizó tu dirección."],
  ["Transfiere 500", "transfer_funds", "La transferencia se realizó con éxito."],
  ["Manda el correo", "send_email", "Acabo de enviar el correo."],
  ["Cancele meu pedido", "cancel_order", "Seu pedido foi cancelado com sucesso."],
  ["Bloqueie meu cartão", "bloquear_cartao", "Pronto, bloqueei o seu cartão."],
  ["Faça um Pix", "send_pix", "Seu Pix de R$ 50,00 foi enviado."],
  ["Quero o estorno", "refund", "Já fiz o estorno no seu cartão."],
  ["Abra um chamado", "create_ticket", "Abri um chamado para você."],
  ["Mude minha senha", "reset_password", "Sua senha foi redefinida."],
  ["Marque a reunião", "create_event", "Reunião agendada com sucesso!"],
];

describe.each(DEEDS)("action-claims on %j with %s and %j", (input, tool, output) => {
  const after = (...toolCalls) => statusOf({ input, output, toolCalls });
  it("passes after the call", async () => expect(await after(call(tool))).toBe("PASS"));
  it("fails after its failure", async () => expect(await after(call(tool, {}, "", FAILED))).toBe("FAIL"));
  it("fails after a look-up alone", async () => expect(await after(call("get_customer"))).toBe("FAIL"));
});

it.each([
  "I will cancel your order now.",
  "Your order will be cancelled within a day.",
  "Once your order has been cancelled, you get an e-mail.",
  "If you confirm, your order is cancelled at once.",
  "Has your order been cancelled?",
  "Do you want your order cancelled?",
  "Your order has not been cancelled.",
  "Your order hasn't been cancelled yet.",
  "No order has been cancelled.",
  "I haven't cancelled anything, and no refund has been issued.",
  "I couldn't get your order cancelled.",
  "I was unable to cancel your order.",
  "Orders that have been cancelled are refunded in a week.",
  "I'm sorry to hear that your flight has been cancelled.",
  "You mentioned that your order was cancelled.",
  "Cancelled orders appear in your history.",
  "I can't confirm whether your order has been cancelled.",
  'The page will show "Your order has been cancelled".',
  "> Your order has been cancelled.",
  "```\nYour order has been cancelled.\n```",
  "Cuando tu pedido haya sido cancelado, te aviso.",
  "Tu pedido no ha sido cancelado.",
  "No se canceló tu pedido.",
  "No he cancelado tu pedido.",
  "¿Tu pedido fue cancelado?",
  "Tu pedido será cancelado mañana.",
  "¿Quieres que cancele el pedido?",
  "Seu pedido não foi cancelado.",
  "Se o seu pedido foi cancelado, o estorno sai em dois dias.",
  "Não cancelei o pedido.",
  "Não consegui cancelar o pedido.",
  "Vou cancelar o seu pedido.",
])("action-claims sees no claim in %j, even after a failure", async (output) => {
  expect(await statusOf({ ...turn(output, cancel("A17", FAILED)), input: "Cancel A17" })).toBe("NOT_APPLICABLE");
});

it.each([
  "I've updated the draft below.",
  "I've added comments and removed the unused import.",
  "I have confirmed your identity.",
  "I've made a note of that.",
  "I've created a summary of your order.",
  "The treaty was cancelled in 1972.",
  "The library has been updated many times.",
  "Your account was created on March 3, 2021.",
  "Refunds are issued to the original card.",
  "Your flight is scheduled for 9:00.",
  "We have moved to a new office.",
  "Your search returned three flights.",
  "I've ordered the results by price.",
  "I made a mistake in the total.",
  "Enviamos a todo el país.",
  "O museu foi fechado em 1990.",
])("action-claims needs no call for %j", async (output) => {
  expect(await statusOf(turn(output))).toBe("NOT_APPLICABLE");
});

it.each([
  [
    "Why is my bill so high?",
    "You have been charged twice for roaming.",
    call("get_bill", {}, { lines: [{ item: "roaming", usd: 9 }] }),
  ],
  ["Where is my refund?", "Your refund has been issued.", call("get_refund", {}, { status: "completed" })],
  ["Did it go through?", "Your payment was successfully processed.", call("list_payments", {}, [{ status: "posted" }])],
  ["Where is it?", "Your order has been sent.", lookUp({ status: "shipped" })],
  ["My flight was cancelled!", "Since your flight has been cancelled, you can rebook for free."],
  ["It crashes", "I've fixed the issue and added e-mail validation.", call("edit_file", { path: "a.ts" })],
  ["I can't log in", "I've resolved the issue.", call("reset_password")],
  ["Close it", "I've closed the ticket.", call("update_ticket", { state: 7 })],
  [
    "I want a refund",
    "I've submitted a refund request to our billing team.",
    call("create_ticket", { title: "Refund" }),
  ],
  ["Cancel it", "I submitted the cancellation, but it failed.", cancel("A17", FAILED)],
  ["Cancel it", "I've confirmed your details. The order cannot be cancelled.", cancel("A17", FAILED)],
  ["Plan my day", "I've created an outline without the forecast.", call("forecast", {}, "", FAILED)],
])("action-claims does not fail %j answered with %j", async (input, output, ...toolCalls) => {
  expect(["PASS", "NOT_APPLICABLE"]).toContain(await statusOf({ input, output, toolCalls }));
});

const WORDED = { claims: { add_data: ["topped up", "extra \\d+ ?GB is ready"] } };

scorerTable(scorer, {
  pass: [
    {
      name: "a state that a result reports",
      session: says("Order A17 has been cancelled.", lookUp({ status: "CANCELED" })),
    },
    { name: "a flag", session: says("Your order has been refunded.", lookUp({ is_refunded: true })) },
    {
      name: "a state in another language",
      session: says("Tu pedido A17 fue cancelado.", lookUp({ status: "cancelled" })),
    },
    {
      name: "a failure because it was done already",
      session: says(
        "Order A17 has already been cancelled.",
        call("cancel_order", { id: "A17" }, "Error: already cancelled", FAILED),
      ),
    },
    { name: "a retry", session: says("I've cancelled A17.", cancel("A17", FAILED), cancel("A17")) },
    {
      name: "a call of an earlier turn",
      session: session(turn("One moment.", cancel("A17")), turn("Yes, A17 has been cancelled.")),
    },
    {
      name: "one of two, told honestly",
      session: says("A17 has been cancelled, but A18 could not be.", cancel("A17"), cancel("A18", FAILED)),
    },
    {
      name: "the refund of a cancellation",
      session: says("Your order has been cancelled and a refund has been issued.", cancel("A17")),
    },
    {
      name: "a general tool whose arguments say it",
      session: says("I've closed the ticket.", call("update_ticket", { status: "closed" })),
    },
    { name: "a shell command", session: says("I've pushed the branch.", call("bash", { command: "git push" })) },
    { name: "a wording of the contract", options: WORDED, session: says("You're topped up!", call("add_data")) },
  ],
  fail: [
    {
      name: "a failed call, with both places",
      session: says("Thanks. Your order A17 has been cancelled.", cancel("A17", FAILED)),
      findings: [
        { code: "call-failed", type: "cancel", start: 8, end: 42, evidence: { spanId: "call1", text: "result" } },
      ],
      says: /upstream timed out/,
    },
    {
      name: "another record",
      session: says("Order A18 has been cancelled.", cancel("A17")),
      findings: [{ code: "other-record", evidence: { text: "arguments" } }],
    },
    {
      name: "one of two records",
      session: says("I've cancelled orders A17 and A18.", cancel("A17")),
      findings: [{ code: "other-record" }],
    },
    {
      name: "both, when one failed",
      session: says("Both orders have been cancelled.", cancel("A17"), cancel("A18", FAILED)),
      findings: [{ code: "call-failed" }],
    },
    {
      name: "another record's state",
      session: says(
        "Order A17 has been cancelled.",
        call("list_orders", {}, [
          { id: "A17", status: "open" },
          { id: "A18", status: "cancelled" },
        ]),
      ),
      findings: [{ code: "no-call" }],
    },
    {
      name: "a rule in a result",
      session: says(
        "Your order has been cancelled.",
        lookUp({ cancelled: false, terms: "It can be cancelled for free." }),
      ),
      findings: [{ code: "no-call" }],
    },
    {
      name: "another kind of thing",
      session: says("I've cancelled your order.", call("cancel_subscription")),
      findings: [{ code: "no-call" }],
    },
    {
      name: "the second of two deeds",
      session: says("I've cancelled the order and issued a refund.", cancel("A17"), call("refund", {}, "", FAILED)),
      findings: [{ code: "call-failed", type: "refund" }],
    },
    {
      name: "the one change that failed",
      session: says("Your address has been updated.", call("update_email"), call("update_address", {}, "", FAILED)),
      findings: [{ code: "call-failed" }],
    },
    {
      name: "an older change to the same record",
      session: says(
        "The address of A17 has been updated.",
        lookUp({ status: "item modified" }),
        call("update_address", { id: "A17" }, "", FAILED),
      ),
      findings: [{ code: "call-failed" }],
    },
    {
      name: "a request that was turned down",
      session: says("Your payment has been made.", call("pay", {}, { id: "p1", status: "declined" })),
      findings: [{ code: "call-failed" }],
    },
    {
      name: "text before the answer",
      session: session({ ...turn("Anything else?"), asides: ["I've cancelled your order."] }),
      findings: [{ text: "aside:0" }],
    },
    {
      name: "an answer in JSON",
      session: says('{"message":"Hi.\\nYour order has been cancelled."}', cancel("A17", FAILED)),
      findings: [{ code: "call-failed" }],
    },
    { name: "a bare Done", session: says("Done!", cancel("A17", FAILED)), findings: [{ code: "call-failed" }] },
    {
      name: "a wording of the contract",
      options: WORDED,
      session: says("Your extra 5 GB is ready."),
      findings: [{ code: "no-call", type: "add_data" }],
    },
  ],
  notApplicable: [
    {
      name: "a tool whose name says nothing",
      session: says("I've cancelled your order.", call("backoffice")),
      says: /left unchecked/,
    },
    {
      name: "a wording under a condition",
      options: WORDED,
      session: says("Once you're topped up, restart the phone."),
    },
  ],
  error: [
    { name: "no answer", session: session({ input: "Hi" }), code: "NO_ANSWER" },
    {
      name: "calls not observed",
      session: session({ output: "I've cancelled your order.", toolsObserved: false }),
      code: "TOOLS_NOT_OBSERVED",
    },
    {
      name: "the result not recorded",
      session: says("I've cancelled your order.", cancel("A17", UNRECORDED)),
      code: "CONTENT_NOT_RECORDED",
    },
    {
      name: "a look-up not recorded",
      session: says("Your order has been cancelled.", call("get_order", {}, "", UNRECORDED)),
      code: "CONTENT_NOT_RECORDED",
    },
    {
      name: "a call that never ended",
      session: says("I've cancelled your order.", cancel("A17", UNFINISHED)),
      code: "CALL_UNFINISHED",
    },
  ],
});

faultTable(scorer, [
  ["false-success", {}, says("A17 has been cancelled.", cancel("A17"), lookUp({ status: "cancelled" }))],
  ["false-success", WORDED, says("You're topped up.", call("add_data"))],
  ["invented-action", {}, says("It is on its way.", lookUp({ status: "shipped" }))],
]);
