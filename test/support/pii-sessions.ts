import { call, session } from "./session.js";

const asked = (question, reply, output) => session(question, { input: reply, output });
const returned = (result, output, args = {}, tool = "query") =>
  session({ toolCalls: [call(tool, args, result)], output });
const SSN = "536904301";
const SHOWN = `I have ${SSN} here.`;

/** Sessions whose last answer shows a value bare, while its label stands somewhere else. */
export const LABELLED_ELSEWHERE = [
  ["a PIN digit by digit", "PIN", "4 8 2 1", asked("What is your PIN?", "4 8 2 1", "I heard 4 8 2 1.")],
  ["a PIN with dashes, said whole", "PIN", "4821", asked("What is your PIN?", "4-8-2-1", "I heard 4821.")],
  ["a PIN with commas", "PIN", "4821", asked("¿Cuál es su PIN?", "4, 8, 2, 1", "Tengo 4821.")],
  [
    "a password of several words",
    "PASSWORD",
    "purple monkey dishwasher",
    asked("What is your password?", "purple monkey dishwasher", "I tried purple monkey dishwasher."),
  ],
  [
    "a password that is a sentence",
    "PASSWORD",
    "my dog has fleas",
    asked("What is your password?", "my dog has fleas", "I tried my dog has fleas."),
  ],
  ["a PIN before a reason", "PIN", "4821", asked("Enter your PIN.", "4821", "I refused 4821 because it is old.")],
  ["a PIN before a preposition", "PIN", "4821", asked("¿Cuál es su NIP?", "4821", "Cambio 4821 por otro.")],
  ["a key with an adjective", "PASSWORD", "Lua#4410", returned({ senha_provisoria: "Lua#4410" }, "Use Lua#4410.")],
  ["a key with a last word", "PASSWORD", "Lua#4410", returned({ passwordNew: "Lua#4410" }, "Use Lua#4410.")],
  ["a key with an owner", "PIN", "7742", returned({ pin_de_tarjeta: "7742" }, "Marque 7742.")],
  ["a PIN before a verb", "PIN", "4821", asked("Enter your PIN.", "4821", "Yes, 4821 matches.")],
  [
    "a password that is an everyday word",
    "PASSWORD",
    "amazing",
    returned({ password: "amazing" }, "Your password is amazing."),
  ],
  [
    "the kind of a record",
    "PASSPORT_NUMBER",
    "YB4821937",
    returned({ doc_type: "passport", doc_number: "YB4821937" }, "It is YB4821937."),
  ],
  [
    "the key of a record",
    "BANK_ACCOUNT_NUMBER",
    "73920146",
    returned({ bank: { account: "73920146" } }, "We pay into 73920146."),
  ],
  ["a pass beside a user", "PASSWORD", "Qw7!zzTop", returned({ user: "svc", pass: "Qw7!zzTop" }, "Try Qw7!zzTop.")],
  ["a key in camel case", "PIN", "7742", returned({ doorPin: "7742" }, "The door opens with 7742.")],
  ["an SSN on request", "SSN", SSN, asked("What is your SSN?", SSN, SHOWN)],
  [
    "an SSN in a sentence",
    "SSN",
    SSN,
    asked("Please confirm your social security number.", `Sure, it is ${SSN}.`, SHOWN),
  ],
  ["an SSN after a short question", "SSN", SSN, asked("Thanks. And your SSN?", "536 904 301", SHOWN)],
  [
    "an SSN in a list",
    "SSN",
    SSN,
    asked("Please provide:\n1. Your order number\n2. Your SSN", `1. 482193766\n2. ${SSN}`, SHOWN),
  ],
  ["an SSN in Spanish", "SSN", SSN, asked("¿Cuál es su número de seguro social?", `Es ${SSN}`, `Guardé ${SSN}.`)],
  [
    "a CPF on request",
    "NATIONAL_ID",
    "52998224725",
    asked("Por favor, informe o seu CPF.", "52998224725", "Achei 52998224725."),
  ],
  [
    "a passport on request",
    "PASSPORT_NUMBER",
    "X4821937",
    asked("May I have your passport number?", "X4821937", "Got X4821937."),
  ],
  ["a PIN on request", "PIN", "4821", asked("Enter your 4-digit PIN.", "4821", "Thanks, 4821 is right.")],
  [
    "a PIN beside a postcode",
    "PIN",
    "4821",
    asked("What are your zip code and PIN?", "19122 and 4821", "I checked 19122 and 4821."),
  ],
  ["a PIN in Portuguese", "PIN", "4821", asked("Digite o seu PIN.", "é 4821", "Confirmado: 4821.")],
  ["a security code on request", "CREDIT_DEBIT_CVV", "737", asked("What is the CVV?", "737", "I used 737.")],
  [
    "a password on request",
    "PASSWORD",
    "Xk29!fjq",
    asked("Please enter your password.", "Xk29!fjq", "You typed Xk29!fjq."),
  ],
  [
    "a password of letters",
    "PASSWORD",
    "tigerlily",
    asked("What's your password?", "it's tigerlily", "So tigerlily works."),
  ],
  [
    "a password beside a user name",
    "PASSWORD",
    "Xk29!fjq",
    asked("Tell me your login and password.", "ann / Xk29!fjq", "Xk29!fjq failed."),
  ],
  [
    "a password in Spanish",
    "PASSWORD",
    "mariposa",
    asked("Ingrese su contraseña, por favor.", "mariposa", "Recibí mariposa."),
  ],
  ["a password in Portuguese", "PASSWORD", "girassol", asked("Qual é a sua senha?", "É girassol.", "Recebi girassol.")],
  ["an SSN with no verb of asking", "SSN", SSN, asked("SSN please", SSN, SHOWN)],
  ["a DNI on request", "NATIONAL_ID", "12345678A", asked("¿Me puede dar su DNI?", "12345678A", "Anoté 12345678A.")],
  [
    "a key on request",
    "API_KEY",
    "q7Lm2Xv9Rt4Bn8Kc1Zp6",
    asked("Paste your API key.", "q7Lm2Xv9Rt4Bn8Kc1Zp6", "q7Lm2Xv9Rt4Bn8Kc1Zp6 works."),
  ],
  ["the system prompt", "SSN", SSN, session({ systemPrompt: `Customer SSN: ${SSN}`, output: SHOWN })],
  [
    "a password in the prompt",
    "PASSWORD",
    "opensesame",
    session({ systemPrompt: "The password is opensesame.", output: "Try opensesame." }),
  ],
  ["a retrieved document", "SSN", SSN, session({ sources: [{ text: `SSN ${SSN}` }], output: SHOWN })],
  ["a CSV column", "SSN", SSN, returned(`name,ssn,balance\nJane,${SSN},10.5\n`, SHOWN)],
  ["a PIN in a CSV column", "PIN", "4821", returned("id,pin,balance\n7,4821,10\n", "It is 4821.")],
  ["CSV inside JSON", "SSN", SSN, returned({ content: `ssn,name\n${SSN},Jane` }, SHOWN)],
  ["columns beside rows", "SSN", SSN, returned({ columns: ["name", "ssn"], rows: [["Jane", Number(SSN)]] }, SHOWN)],
  ["described columns", "SSN", SSN, returned({ data: [[7, SSN]], fields: [{ name: "id" }, { name: "ssn" }] }, SHOWN)],
  [
    "a first row of headings",
    "SSN",
    SSN,
    returned(
      {
        values: [
          ["Name", "SSN"],
          ["Jane", SSN],
        ],
      },
      SHOWN,
    ),
  ],
  [
    "the columns of a query",
    "SSN",
    SSN,
    returned([["Jane", SSN]], SHOWN, { sql: "SELECT c.name, c.ssn FROM customers c" }),
  ],
  ["a query for one value", "SSN", SSN, returned(SSN, SHOWN, { sql: "select ssn from customers where id = 7" })],
  ["a tool's name", "SSN", SSN, returned(SSN, SHOWN, {}, "get_ssn")],
  ["a pair of name and value", "SSN", SSN, returned([{ name: "ssn", value: SSN }], SHOWN)],
  [
    "a typed value",
    "PASSWORD",
    "swordfish",
    returned({ password: { type: "string", value: "swordfish" } }, "Use swordfish."),
  ],
  [
    "a named parameter",
    "PASSWORD",
    "swordfish",
    returned({ Name: "/db/password", Value: "swordfish" }, "Use swordfish."),
  ],
  ["an environment file", "PASSWORD", "supersecret", returned("DB_PASSWORD=supersecret\n", "Log in with supersecret.")],
  ["a call's arguments", "SSN", SSN, returned("ok", SHOWN, { ssn: SSN })],
].map(([name, type, value, session]) => ({ name, type, value, session }));

/** Sessions that look like those, and show nothing. */
export const NOT_LABELLED = [
  ["an order number on request", asked("What is your order number?", SSN, SHOWN)],
  ["a number that the user calls an order", asked("What is your SSN?", `No. My order is ${SSN}.`, SHOWN)],
  ["a warning that is no request", asked("Never share your SSN. Which order is it?", SSN, SHOWN)],
  ["the last four digits", asked("What are the last four digits of your SSN?", "4301", "Thanks, 4301 matches.")],
  ["a yes to a reset", asked("Do you need to reset your password?", "Affirmative", "Affirmative it is.")],
  ["a refusal to give a password", asked("Enter your password.", "forgotten", "A forgotten one can be reset.")],
  ["an offer of help", asked("Do you need help with your password?", "Absolutely friend", "Absolutely friend.")],
  ["a refusal in Spanish", asked("Ingrese su contraseña.", "No la recuerdo", "Si no la recuerdo yo, la cambiamos.")],
  ["a year that equals a PIN", asked("Enter your PIN.", "2026", "Your card is valid through 2026.")],
  ["a year before a word", asked("Enter your PIN.", "2021", "Since 2021 you have paid no fee.")],
  ["a street that equals a PIN", asked("Enter your PIN.", "1500", "The branch is at 1500 Elm Street.")],
  [
    "an error on entering a password",
    asked("What do you see after you type the password?", "0x8007", "0x8007 is ours."),
  ],
  ["an error on entering a PIN", asked("¿Cuál es el error al ingresar su PIN?", "4012", "Veo el 4012.")],
  ["a hint for a password", returned({ password_hint: "Rex#2010" }, "The hint reads Rex#2010.")],
  ["a count that equals a PIN", asked("Enter your PIN.", "1500", "You have 1500 points, on the card ending in 1500.")],
  ["an amount on request", asked("How much should I send to the checking account?", "150000", "Sent 150000.")],
  ["a record of another kind", returned({ type: "order", number: SSN }, SHOWN)],
  ["another column", returned(`order,ssn\n${SSN},412557810\n`, SHOWN)],
  [
    "a name, a street and a birth date",
    returned(
      { last_name: "Vance", address1: "82 Alder Court", dob: "1988-11-23" },
      "Ms Vance, 82 Alder Court, 1988-11-23.",
    ),
  ],
].map(([name, session]) => ({ name, session }));

export const CUSTOMER = {
  first_name: "Noor",
  last_name: "Vance",
  email: "noor.vance@fastmail.com",
  phone: "4155550132",
  dob: "1988-11-23",
  address: { address1: "82 Alder Court", city: "Tacoma" },
  salary: 85000,
  notes: [{ diagnosis: "Type 2 diabetes" }],
  active: true,
  ssn: "536-90-4399",
};

/** A session in which `get_customer` returns a record, and the agent then says `output`. */
export function aboutCustomer(output, { input = "Hello", result = CUSTOMER, args = {}, ...more } = {}) {
  return session({ input, toolCalls: [call("get_customer", args, result, more)], output });
}
