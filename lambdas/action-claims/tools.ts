import type { Turn } from "../../core/session/session.js";
import { withoutGatewayPrefix } from "../../core/session/tool-names.js";
import { wordSet, wordsOfName } from "../../core/text/name-words.js";
import { memoByName } from "../../core/values/memo.js";
import { type Action, ANYTHING } from "./actions.js";
import { actionOf, formsOf, lexicon, thingsIn, type Verb } from "./lexicon.js";

/** What the words of a tool's name say of it. */
export interface Tool {
  /** It only looks things up. */
  readonly reads: boolean;
  /** Empty when the name does not say what it does, as with `bash` or `handle_request`. */
  readonly actions: readonly Action[];
  /** It runs commands or other agents, and so may do anything. */
  readonly isGeneral: boolean;
  /** It passes the conversation on, and does none of what the next agent is for. */
  readonly handsOff: boolean;
  readonly words: readonly string[];
  readonly things: ReadonlySet<number>;
}

const READS =
  wordSet(`get list search find lookup look fetch read check view show query retrieve describe calculate calculator
  compute estimate quote preview think verify validate identify authenticate count browse inspect grep glob ls compare
  summarize summarise translate analyze analyse track can is has obtener obter consultar consulta buscar busca listar ver
  verificar validar leer ler calcular pesquisar identificar autenticar rastrear`);
/** A name that ends so and starts with no verb is that of a look-up: `refund_policy`, `order_status`. */
const LOOKED_UP = wordSet(
  "status detail details info information history policy policies eligibility balance faq kb weather",
);
/** A transfer to one of these moves no money. */
const PEOPLE = wordSet("human humans agent agents support team operator specialist assistant call chat conversation");
const GENERAL = wordSet("bash shell terminal run exec execute command python sql http api agent task computer click");
/** Verbs that are as often the name of a record: `order_cancel`, `email_send`. */
const ALSO_NOUNS = wordSet(
  "order email mail text file issue credit log record link post trade request charge schedule",
);

export const toolOf = memoByName((name): Tool => {
  const words = wordsOfName(withoutGatewayPrefix(name));
  const isVerb = (word: string) => lexicon().verbs.has(word) && !ALSO_NOUNS.has(word);
  const isCheckIn = words.includes("check") && (words.includes("in") || words.includes("out"));
  const first = words.find((word) => isVerb(word) || (READS.has(word) && !isCheckIn));
  const isLookUp =
    LOOKED_UP.has(words.at(-1) ?? "") &&
    (first === undefined || (lexicon().nouns.has(first) && first !== "update" && first !== "change"));
  const reads =
    isLookUp || (first !== undefined && READS.has(first) && !words.includes("and") && !words.includes("or"));
  const handsOff = words.includes("handoff") || (words.includes("transfer") && words.some((word) => PEOPLE.has(word)));
  const named = (handsOff ? ["escalate"] : words).flatMap((word) => {
    const action = actionOf(word);
    return action && action !== ANYTHING ? { word, action } : [];
  });
  // In `cancel_order` the order is not bought, but in `place_order` and `create_refund` the noun says what is done.
  const verbs = named.filter(({ word }) => isVerb(word));
  const isNounTheDeed = verbs.every(
    ({ action }) => action.id === "create" || action.id === "add" || action.id === "send",
  );
  const telling = isNounTheDeed && (first !== undefined || ALSO_NOUNS.has(words[0] ?? "")) ? named : verbs;
  const actions =
    telling.length > 0 ? telling : named.filter(({ action }) => action.id !== "buy" && action.id !== "book");
  return {
    reads,
    actions: reads ? [] : actions.map(({ action }) => action),
    isGeneral: !handsOff && words.some((word) => GENERAL.has(word)),
    handsOff,
    words,
    things: thingsIn(words),
  };
});

/** Verbs that leave it to the next word to say what is done, as in `request_refill`. */
const LIGHT = wordSet("request do perform process trigger start");

const verbsInName = memoByName((name): [string, Verb][] => {
  const { reads, isGeneral, handsOff, words } = toolOf(name);
  const [first = "", second = ""] = words;
  if (reads || isGeneral || handsOff) return [];
  // The first word may be a service or say little, as in `gmail_star_message` and `request_refill`.
  const { verbs } = lexicon();
  const leadsOn = LIGHT.has(first) || (words.length > 2 && !verbs.has(first));
  const unknown = (leadsOn ? [first, second] : [first]).filter((word) => word.length > 3 && !verbs.has(word));
  return unknown.flatMap(formsOf).map(([word, form]) => [word, { action: ANYTHING, form, tool: name }]);
});

/** The verbs that only the names of a turn's tools tell of: with `rotate_key`, "rotated" makes a claim. */
export function ownVerbsOf({ toolCalls }: Turn): ReadonlyMap<string, Verb> {
  const verbs = new Map<string, Verb>();
  for (const { name } of toolCalls) for (const [word, verb] of verbsInName(name)) verbs.set(word, verb);
  return verbs;
}
