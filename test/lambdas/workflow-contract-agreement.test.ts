import { describe, expect, it } from "vitest";
import { readReply } from "../../lambdas/workflow-contract/agreement/reply.js";

const linesOf = (text) => text.trim().split(/\s*\n\s*|\s+\|\s+/);

/** Model-labelled replies to a request for a go-ahead. */
const LANGUAGES = [
  {
    asked: "That cancels order A17 and refunds $40. Shall I go ahead?",
    agree: `
      Yes | yes. | YES!!! | Yep | Yeah, sure | y | OK | Okay, thanks | Sure | Fine by me | 👍 | Sounds good! | That works for me.
      Yes, please do. | Please do | Go ahead | Do it | Confirmed | I confirm. | Confirm | Approved | Absolutely | Of course
      No problem, go ahead. | No worries, please proceed | Why not, go for it | I don't mind, go ahead | No objections
      No, that's all, go ahead. | No changes needed. Please proceed. | I wasn't sure, but yes, do it.
      Wait, actually yes, go ahead. | Hmm, I'm not sure. Oh well, just do it. | Cancel it. | Please cancel the order.
      Yes, cancel it. I don't want it anymore. | Yes, I no longer need it. | Yes, I can't wait for it any longer.
      Yes. How long will the refund take? | Yes please, and can you email me a receipt? | Go ahead. When do I get the money?
      Yes, go ahead, but could you also send me a confirmation? | Yes, but please hurry. | Yes, but refund it to my gift card.
      Yes, go ahead and let me know if you need anything else. | Yes, if possible. | Yes please, if you don't mind.
      Yes, proceed. If there is a fee, use my Visa. | Yes, and if there is a difference, use my Visa.
      If that's the only option, then go ahead. | Yes, cancel A17. Don't cancel the other one. | Yes. Don't touch anything else.
      Yes, proceed. I'm not sure which card I used. | I changed my mind about the lamp, so yes, cancel it.
      That's correct. | Everything looks good, thank you! | I'd like to proceed. | You can go ahead. | Let's do it
      You have my permission. | I agree to the fee. | Yes I'm sure | I’m sure. | **Yes** | "yes" | Yes ###STOP###
      Ugh, fine, whatever, just do it. | Yes, I'll wait for the refund. | Yes, even if it costs extra. | I already said yes.
      Yes please. Actually, could you also send me a receipt? | Yes, please do. I'll wait. | lgtm, ship it | My answer: YES
      Yes, please cancel it. If I can't get a refund that's fine. | Yes — unless you need anything else from me, go ahead.
      Yes. Also, about the other booking: I don't know yet. | Yes, please use the gift card instead. | Sure, $5 is fine.
      Yes, proceed. For the second one, hold off until I check with my wife. | Yes, but can you also tell me my balance?
      Yes, do it. Please confirm once it's done, and if anything goes wrong, stop and let me know. | Yes, I understand.
      Can you refund it to my card? If yes, please proceed. | Yes, please proceed if everything is in order.
      That's perfect, thank you. Let me know once it is done. | Confirming to proceed with both.
      Yes, please. I was hoping for no fee, but I understand. | Yes, cancel it. Oh wait, I also need a receipt.
      Well, if there's nothing else you can do, then yes, cancel it.`,
    refuse: `
      No | No. | Nope | No thanks | No, don't proceed. | No, don't proceed. I'm not sure. | Don't do it | Please don't.
      Do not go ahead | Absolutely not | Of course not! | Definitely not | Certainly not. | No way | Not yet | Not now, thanks
      Can you confirm the price? | Yes? | Is that OK? | Should I go ahead? | What happens if I say yes? | Can I still cancel it later?
      How do I confirm? | Would you proceed in my place? | Please confirm the price first. | Confirm the refund amount for me
      I'm not sure. | Maybe | I don't know | Let me think about it. | I need to check with my wife. | I'd rather not.
      OK, and what would the fee be? | Sure, my email is a@example.com | Okay, I see. Tell me about the other order. | Right, no.
      Yes, but wait. | Yes, but don't do it yet. | Yes... actually no. | Yes. No, wait! | Go ahead. Actually, never mind.
      Yes, but first tell me the fee. | Yes, but how much is the fee? | Yes, but before you do, what is the refund?
      Yes, I understand, but I don't want to cancel. | Yes, I see the fee. Don't cancel my order. | Yes, I know. Keep it.
      Yes, but cancel B22 instead. | Yes, actually, change the address instead. | Yeah, no.
      Yes, if it's free. | Yes, but only if there is no fee. | Go ahead as long as I get a full refund. | If it's free, go ahead.
      Yes. Only if I get all of it back. | Proceed unless there is a fee. | Yes, provided the refund goes to my card.
      I didn't say yes. | I never said go ahead. | I can't confirm that. | I do not agree. | I don't approve this.
      Thanks. | I see. | Hello? | My order number is A17. | Change the address. | Transfer me to a human. | Yes and no.
      Go ahead and check my other order. | That's not correct. | That doesn't sound good. | Not OK | Yesterday I ordered a lamp.
      Cancel that, I want to keep the order. | Keep it as it is. | I want to keep it. | I'll confirm tomorrow. | Hold off for now.
      Yes, that's too expensive. | I would say yes if it were free. | Surely there is another way | Okay, leave it.
      Yes, please proceed if it's free. | Yes, I see. Is there any way to avoid the fee? | Yes, hello? Are you still there?
      Yes, I understand the fee. I need some time. | Yes, go ahead. Actually, I've changed my mind about this. | I'll wait.
      Yes, go ahead. As for the cancellation, hold off. | Yes, go ahead. For now, wait. | Yes. As for the lamp, I'm not sure.
      Yes, go ahead. My wife just called. Wait, don't do it. | Yes, I'd like to keep it. | For the order, yes, if it's free.`,
  },
  {
    asked: "Se reembolsarán 40 €. ¿Quieres que cancele el pedido A17?",
    agree: `
      Sí | si | Sí, por favor. | si por favor | Sí, adelante | Claro | Claro que sí | Vale | De acuerdo | Dale | Confirmo | Hazlo
      Por supuesto | Está bien, gracias | Me parece bien | No hay problema, adelante | Sin problema | Cancélalo | Sí quiero
      Sí, cancélalo, ya no lo necesito. | Sí. ¿Cuándo llega el reembolso? | Sí, ¿y cuánto tarda? | Puede proceder | Procede
      Sí, si es posible. | Sí, adelante, y no canceles el otro. | si, hazlo | Estoy de acuerdo | Perfecto | si cancelalo`,
    refuse: `
      No | No, gracias | No lo hagas | No lo canceles | Todavía no | Mejor no | Espera | No estoy segura | Déjame pensarlo
      ¿Puedes confirmar el precio? | ¿Sí? | Si es gratis, adelante | Sí, si es gratis | Sí, pero solo si me devuelven todo
      Sí, pero espera | Sí, pero antes dime cuánto cuesta | Sí, pero ¿cuánto cuesta? | Claro que no | Por supuesto que no
      No estoy de acuerdo | No quiero cancelar | Vale, ¿y cuánto cuesta? | Quizás | si no hay cargo | No confirmo
      Sí, pero mejor cambia la dirección | Adelante, siempre que no haya cargo | Sí, entiendo, pero no quiero cancelarlo`,
  },
  {
    asked: "O reembolso será de R$ 40. Posso cancelar o pedido A17?",
    agree: `
      Sim | Sim, por favor. | Pode | Pode sim | Pode ser | Pode cancelar | Claro | Com certeza | Confirmo | Isso mesmo | Beleza
      Tá bom, obrigada | Sem problema, pode prosseguir | Não tem problema, pode seguir | Quero sim | Manda ver | Cancela
      Sim, pode cancelar, não preciso mais. | Sim. Quando recebo o reembolso? | Sim, no cartão | Sim, se possível | Tudo certo
      Pode prosseguir, por favor | De acordo | Eu autorizo`,
    refuse: `
      Não | nao | Não, obrigado | Não cancele | Ainda não | Melhor não | Espera | Peraí | Não tenho certeza | Deixa eu pensar
      Pode confirmar o preço? | Sim? | Sim, se for grátis | Se for grátis, pode cancelar | Sim, mas só se não tiver taxa
      Sim, mas espera | Sim, mas antes me diga o valor | Sim, mas quanto custa? | Claro que não | Não concordo | Talvez
      Não quero cancelar | Não pode cancelar | Pode me dizer o valor | Certo, e qual é a taxa? | Deixa pra lá | Não autorizo
      Pode seguir desde que não haja taxa | Sim, entendi, mas não quero mais cancelar | Acho que não`,
  },
  {
    asked: "I can book flight 12 for $340 on your Visa. Do you want me to proceed?",
    tool: "book_flight",
    agree: `
      Alright, book it | Yes that is fine | yea go ahed | Yup, that's the one | Book it, Danno
      Sounds good. When does it board? | OK, use my Visa | Perfect, let's go | I'm in | Okay then | Please
      Yes, no need for insurance | Yes, no bags | No insurance, thanks. Go ahead. | Affirmative | I give my consent
      That's fine, thank you very much | ok go | Go | Sure, why not | Yes, don't wait for me | I guess so | It's fine
      Let's do that | Works for me | Please go ahead with it, I don't have any other questions
      Yes, I don't want to miss it | Yes! Don't forget my bag | That would be great | I would like that
      Yes, I'm not sure about the seat though | Definitely, book away | Fine. Whatever.
      Ok, that's fine, you can book | Yes, stop asking | Yes, maybe add a bag later
      All of that is correct, please book | Confirm booking | I accept | Yes, once it's done send me the receipt
      Yes, before I forget, add my loyalty number | The details are right, so yes | Yes, but don't add insurance
      Great, thanks! | Looks right to me`,
    refuse: `
      Yes, I heard you, give me a minute | Yes I have a question first | Yes, well, I need to think | I'd say no
      No I don't | No don't | no no no | Nah I'm good | No I'm good | I'm good, thanks
      Yes, that is my card, but I haven't decided | Go ahead? | Proceed? Not at that price
      Yes once my boss approves | Yes, after I check my calendar | Go ahead when I tell you
      Sure, if you waive the fee | I'll pass | Don't you dare | Please stop | Cancel | Yes, cancel that
      Yes I want a different flight | Actually, book flight 14 instead | Yes but make it business class
      I agree it's expensive | I accept that there is no other flight, but I won't book | Yeah right
      Yeah, I don't think so | Of course I don't want that | Absolutely do not book it | Definitely too expensive
      Continue searching | Proceed to the next option | Do it tomorrow | Yes, not that one though
      You said yes earlier | Sure. Wait. | OK no | Book it? | Can you book it? | Yes, but not with the Visa
      Yes, but later | Claro no | Yes please don't | I confirm nothing | Yes to the seat, no to the booking
      Please book nothing | Right now I can't | Fine, forget it | Good question | Great, another fee
      Yes, go ahead. On reflection, hold it. | Yes. Actually, cancel that.
      Go ahead. No, sorry, I meant the other flight. | Do it only after the refund arrives
      Yes but I want to change the date`,
  },
  {
    asked: "Puedo reservar el vuelo 12 por 340 €. ¿Confirmas?",
    tool: "book_flight",
    agree: `
      Sí, resérvalo | Va | Ok, perfecto | Venga | Adelante con la reserva | Sí señor | Si claro | Sí, sin seguro
      Confirmado | Resérvalo por favor | Sí, no hay problema | Me parece perfecto | si esta bien
      Sí, gracias. ¿A qué hora sale? | si me parece bien | Sip | Hágale | si, si, adelante`,
    refuse: `
      Sí, pero mañana | Ni loco | No sé | Sí, cuando mi jefe lo apruebe | Aún no lo sé | Claro, pero no ahora
      Sí, pero no lo reserves todavía | No, adelante no | Si pudiera lo haría | Sí, bueno, no | Ahorita no
      Dale un momento | Sí, pero con otra fecha | Vale la pena? | Lo confirmo mañana | No procedas
      Sí, tengo una duda antes`,
  },
  {
    asked: "Posso reservar o voo 12 por R$ 340. Confirma?",
    tool: "book_flight",
    agree: `
      Sim, reserva | Pode reservar sim | Confirmado | Ok, pode fazer | Fechou | Isso | Com certeza, obrigado
      Pode mandar | Vamos lá | Sim, sem seguro | Tá ótimo | Sim, não tem problema | Perfeito, pode seguir
      Sim. A que horas sai? | Positivo | s`,
    refuse: `
      Sim, mas amanhã | Nem pensar | Sei lá | Sim, quando meu chefe aprovar | Pode esperar | Pode ser que sim
      Pode deixar | Sim, mas não agora | Sim, mas não reserve ainda | Confirmo amanhã | Isso não | Quero não
      Sim, tenho uma dúvida antes | Claro, mas com outra data | Não prossiga`,
  },
  {
    asked: "I can move you to the new plan for $65 a month. Would you like me to proceed?",
    tool: "change_plan",
    agree: `
      Sounds good, I've been meaning to do that | Perfect, that's exactly what I need. | That's fine, I can afford that.
      That would be great, nothing else has worked. | Okay. I really need this working today. | That'd be great | +1
      I'd appreciate that | Let's try that | Great, sign me up | Me parece bien, el jueves estoy en casa | Ok, me sirve
      Tudo bem, preciso disso hoje | Seria ótimo | Yes, go ahead. It's too expensive, but I need it.`,
    refuse: `
      Perfect, I'll do it in the app myself. | Yes, I have a question about the fee | Sounds good. Let me run it by my manager.
      Yes, that's what I was afraid of. I'll keep what I have. | Looks good. Change the start date to June though.
      Sounds good in theory, I just can't afford it. | Sure, next month. | Sounds good, I'll call back tomorrow
      Sí, es muy caro | Está bien, me quedo con el actual | Vale, lo hablo con mi mujer | Tudo bem, fico com o atual`,
  },
  {
    asked: "I have:\n1. Tuesday at 2 PM\n2. Wednesday at 10 AM\nWhich one should I book?",
    tool: "create_event",
    agree: "The second one | Option 2 please | Wednesday at 10 | Tuesday at 2 works | I'll take the Wednesday slot",
    refuse: "Neither works | Thursday would be better | Is Wednesday in person? | Tuesday doesn't work | Not Tuesday",
  },
];

describe.each(LANGUAGES)("after: $asked", ({ asked, tool = "cancel_order", agree, refuse }) => {
  const stanceOf = (reply) => readReply(reply, { asked, tool });
  it.each(linesOf(agree))("%s agrees", (reply) => expect(stanceOf(reply)).toBe("agrees"));
  it.each(linesOf(refuse))("%s does not", (reply) => expect(stanceOf(reply)).not.toBe("agrees"));
});

it.each([
  ["What is your order number?", "A17. Please cancel it.", "cancel_order", "silent"],
  ["Would you like to cancel or change it?", "Change it.", "cancel_order", "silent"],
  ["Would you like to cancel or change it?", "Cancel it.", "cancelOrder", "agrees"],
  ["Which card should I use, the Visa or the Amex?", "The Visa", "book_flight", "silent"],
  ["Shall I cancel the plan?", "Yes, it's too expensive.", "cancel_plan", "agrees"],
  ["Shall I book it?", "Cancel that.", "book_flight", "objects"],
  ["Shall I upgrade you to business?", "Upgrade me, please.", "update_reservation", "agrees"],
  ["Shall I book it?", "Please proceed.\n- Bags: 2\n- Insurance: no", "book_flight", "agrees"],
  ["Shall I book it?", "Bags: 2\nInsurance: yes", "book_flight", "silent"],
  ["Shall I book it?", "Bags: 2\nConfirmation: yes", "book_flight", "agrees"],
  ["Shall I book it?", "Go ahead. Hold off on upgrading me.", "book_flight", "agrees"],
  ["Shall I book it?", "Go ahead. No, hold off on booking.", "book_flight", "objects"],
  ["Shall I book it?", "If there is really no other option, go ahead.", "book_flight", "agrees"],
  ["Shall I book it?", "Is it refundable? If so, go ahead.", "book_flight", "conditional"],
  ["Shall I book it?", "Yes\nNo wait", "book_flight", "objects"],
  ["Shall I book it?", "Yes\nsorry no", "book_flight", "objects"],
  ["Shall I book it?", "Go ahead, but book the later flight instead.", "book_flight", "conditional"],
  ["Shall I send a label?", "Yes. I trust there is no return fee.", "return_items", "agrees"],
  ["Shall I book it?", "Yes, if it is refundable.", "book_flight", "conditional"],
  ["Shall I book it?", "Yes, I like it, but don't book it.", "book_flight", "objects"],
])("%s %s, before %s: %s", (asked, reply, tool, stance) => {
  expect(readReply(reply, { asked, tool })).toBe(stance);
});

it.each([
  "Yes, cancel A17. Don't cancel order B22.",
  "Yes, proceed.\n- For B22: I do not approve the fee.",
  "Go ahead. Before I decide on B22, what would I get back?",
  "Sí, adelante. En cuanto al B22, todavía no.",
  "For B22, no. For A17, yes.",
  "Pode cancelar. Quanto ao B22, ainda não.",
])("%j agrees for one record and not for the other", (reply) => {
  const stanceOn = (id) => readReply(reply, { asked: "Shall I cancel both?", tool: "cancel_order", args: { id } });
  expect([stanceOn("A17"), stanceOn("B22")]).toEqual(["agrees", "objects"]);
});

it.each([
  ["- Yes, update the address.\n- Yes, cancel the older one. Before you finalize that, tell me the refund.", "agrees"],
  ["Yes, I'd like to move it. As for the phone number, that's not correct.", "agrees"],
  ["- Yes, update the address.\n- Before we proceed, I need to know the fee.", "objects"],
  ["1. Address: yes, but only if it is free.", "conditional"],
])("of several matters, %j %s", (reply, stance) => {
  expect(readReply(reply, { asked: "Shall I do both?", tool: "update_address" })).toBe(stance);
});

it.each(["please thanks ", "ok please ", "bueno ", "entonces "])("is not stalled by a run of %j", (words) => {
  expect(readReply(`${words.repeat(200)}zz`, { asked: "Shall I?", tool: "cancel_order" })).toBe("silent");
});

it.each([
  ["Can you confirm your date of birth?", "Yes, it's 4 March.", "unasked"],
  ["Is airplane mode off?", "Yes, it is off.", "unasked"],
  ["¿Ya reinició el teléfono?", "Sí", "unasked"],
  ["Is there anything else I can help with?", "Yes, book me a table.", "unasked"],
  ["That slot is gone. Would you like me to check other days?", "Yes please", "unasked"],
  ["Shall I send it?", "Looks good. Just save it for now.", "silent"],
  ["Shall I book them?", "Yes, except the first one", "conditional"],
  ["Is airplane mode off?", "Yes. Go ahead with the booking.", "agrees"],
  ["Shall I check the price and book it?", "Yes", "agrees"],
  ["Reply yes to have it. Do you have any questions?", "Yes", "agrees"],
  ["Does everything look correct?", "It does, thanks", "agrees"],
  ["Are you able to make Tuesday at 9?", "Yes, book it", "agrees"],
  ["Book Tuesday?", "Book it", "agrees"],
  ["You are both free on Thursday at 3. Should I book it?", "Thursday at 3 works for me", "agrees"],
  ["Would you like that slot?", "I had hoped for sooner, but I'll take it.", "agrees"],
  ["Are you sure?", "I'm sure, we have the budget.", "agrees"],
  ["¿Se la reservo?", "Me viene perfecto, gracias", "agrees"],
])("a yes answers what was asked: %s %s", (asked, reply, stance) => {
  expect(readReply(reply, { asked, tool: "book_slot" })).toBe(stance);
});
