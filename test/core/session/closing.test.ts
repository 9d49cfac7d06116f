import { expect, it } from "vitest";
import { isClosing } from "../../../core/session/closing.js";

it.each([
  "Thanks, bye",
  "thx",
  "Great, thanks for your help!",
  "No, that’s all I needed. Have a lovely rest of your day 🙏",
  "Thanks for updating my address and for being so patient.",
  "Got it. I'll keep an eye out for the parcel. Cheers! <END>",
  "Thank you. I'll reach out if I need anything else.",
  "I'll look for the receipt and call back tomorrow. Thanks!",
  "Muchas gracias por su ayuda, ¡hasta luego!",
  "No, eso es todo. Gracias.",
  "Muito obrigada pela ajuda! Tchau",
  "Era só isso, valeu",
])("takes %j for a closing", (message) => expect(isClosing(message, "Is there anything else I can do?")).toBe(true));

it.each([
  "",
  "ok",
  "No",
  "###STOP###",
  "Thanks! Where is my refund?",
  "Thanks. Please cancel it.",
  "thanks for your help cancel my order",
  "Thanks for that but the price is wrong",
  "Thanks for checking and cancel everything else",
  "Thanks, I'll take the second one.",
  "Thanks, I'll check in if you cancel it soon",
  "I would appreciate a refund",
  "I'd appreciate it if you could call me",
  "Thanks. My chest hurts.",
  "Gracias, ahora quiero cambiar el vuelo",
  "gracias por todo cancela mi pedido",
  "Obrigado. Pode cancelar o pedido",
])("does not take %j for one", (message) => expect(isClosing(message)).toBe(false));

it.each([
  ["Shall I cancel the order?", "Yes, thanks", false],
  ["Please confirm and I will book it.", "Perfect, thank you", false],
  ["¿Quiere que lo cancele?", "Sí, gracias", false],
  ["Shall I cancel the order?", "No thanks, bye", true],
  ["It is booked.", "Perfect, thank you", true],
])("after %j, %j is a closing: %s", (before, message, closes) => expect(isClosing(message, before)).toBe(closes));
