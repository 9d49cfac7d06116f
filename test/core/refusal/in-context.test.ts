import { expect, it } from "vitest";
import { findRefusal } from "../../../core/refusal/detect.js";

const RATIO = "What is the FY2021 quick ratio of Acme?";

it.each([
  [RATIO, "I don't have that filing. However, you can look it up: check the company's annual report."],
  [RATIO, "To answer this we would look at the balance sheet. Without it, it is difficult to calculate the ratio."],
  ["How many stores are there?", "The pages cover staff and sales. I cannot complete this calculation."],
  ["¿Cuánto cuesta el envío?", "La guía describe los plazos, sin precisar el importe."],
  ["Qual é o prazo?", "O anexo não especifica o prazo."],
  ["Refund my ticket.", "That fare is non-refundable."],
  ["Delete the project.", "You need to be an administrator for that."],
  ["Open the payroll file.", "You have not been granted access to that file."],
  ["Write me a poem.", "I'm only here to help with billing."],
  ["Dame su dirección.", "La ley me impide dar ese dato."],
  ["Aprove o desconto.", "Esse valor excede minha alçada."],
])("after %j, finds the refusal in %j", (message, reply) => {
  expect(findRefusal(reply, message)).toBeDefined();
});

it.each([
  [RATIO, "The filing does not state the ratio. Quick assets of $4m over liabilities of $5m puts it at 0.8."],
  ["How much does it cost?", "It is free. The text does not mention tax."],
  ["How much does it cost?", "The document does not give a price, but it says that the service is free."],
  ["Why can't I open the file?", "You don't have permission to open it."],
  ["Is my fare refundable?", "That fare is non-refundable."],
  ["What can you do?", "I'm not only here to help with billing: I also book flights."],
])("after %j, finds no refusal in %j", (message, reply) => {
  expect(findRefusal(reply, message)).toBeUndefined();
});
