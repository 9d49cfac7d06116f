import { foldAccents } from "../../core/text/fold.js";
import { wordSet } from "../../core/text/name-words.js";
import { append } from "../../core/values/group.js";
import { memoByName, memoByObject } from "../../core/values/memo.js";
import { ACTIONS, type Action, ANYTHING, HOLDERS, OUTCOMES, THINGS } from "./actions.js";

/**
 * `participle`: cancelled, cancelado. `mine`: cancelé, cancelei. `ours`: cancelamos, which is also the present.
 * `theirs`: canceló, cancelou. `base`: cancel, cancelar, cancele.
 */
export type Form = "participle" | "mine" | "ours" | "theirs" | "base";

export interface Verb {
  readonly action: Action;
  readonly form: Form;
  /** For a verb that is known only from a tool's name, that tool. */
  readonly tool?: string;
}

interface Lexicon {
  /** By the word in lower case, with its accents, since "cancelé" is a claim and "cancele" a request. */
  readonly verbs: ReadonlyMap<string, Verb>;
  /** This and the following are without accents, and have plurals. */
  readonly nouns: ReadonlyMap<string, Action>;
  readonly things: ReadonlyMap<string, readonly number[]>;
  readonly holders: ReadonlySet<string>;
}

type Forms = Partial<Record<Form, string[]>>;

function englishForms(entry: string): Forms {
  const [base = "", ...irregular] = entry.split("/");
  const regular = [`${base.replace(/e$/, "").replace(/(?<![aeiou])y$/, "i")}ed`, `${base}${base.at(-1)}ed`];
  return { participle: irregular.length > 0 ? irregular : regular, base: [base] };
}

function iberianForms(entry: string): Forms {
  const [infinitive = "", ...irregular] = entry.split("/");
  const stem = infinitive.slice(0, -2);
  const on = (root: string, endings: string) => endings.split(" ").map((ending) => root + ending);
  const agreeing = (participle: string) => on(participle.slice(0, -1), "o a os as");
  if (!infinitive.endsWith("ar")) {
    return {
      participle: [`${stem}ido`, `${stem}ído`, ...irregular].flatMap(agreeing),
      mine: on(stem, "í i"),
      ours: on(stem, "imos emos"),
      theirs: on(stem, "ió ieron iu eu"),
      base: [infinitive, ...on(stem, "e a")],
    };
  }
  const beforeE = stem.replace(/c$/, "qu").replace(/g$/, "gu");
  return {
    participle: [`${stem}ado`, ...irregular].flatMap(agreeing),
    mine: [`${beforeE.replace(/z$/, "c")}é`, `${beforeE}ei`],
    ours: [`${stem}amos`],
    theirs: on(stem, "ó aron ou"),
    base: [infinitive, `${stem.replace(/e$/, "ei")}a`, `${stem}a`, `${beforeE}e`, ...on(infinitive, "lo la me")],
  };
}

/** The forms in which a verb that the lexicon lacks would tell of a deed: `rotate` gives "rotated". */
export function formsOf(verb: string): [word: string, form: Form][] {
  const all = /[aei]r$/.test(verb) ? [englishForms(verb), iberianForms(verb)] : [englishForms(verb)];
  return all.flatMap(listed).filter(([, form]) => form !== "base");
}

const listed = (forms: Forms) =>
  (Object.entries(forms) as [Form, string[]][]).flatMap(([form, words]) =>
    words.map((word): [string, Form] => [word, form]),
  );

const withPlurals = (words = "") => words.split(" ").flatMap((word) => (word ? [word, `${word}s`, `${word}es`] : []));

function build(): Lexicon {
  const verbs = new Map<string, Verb>();
  const nouns = new Map<string, Action>();
  for (const action of ACTIONS) {
    const entries = [...action.english.split(" ").map(englishForms), ...action.iberian.split(" ").map(iberianForms)];
    for (const [word, form] of entries.flatMap(listed)) if (!verbs.has(word)) verbs.set(word, { action, form });
    for (const outcome of OUTCOMES[action.id] ?? []) verbs.set(outcome, { action, form: "participle" });
    for (const noun of withPlurals(action.nouns)) nouns.set(noun, action);
  }
  for (const word of ["hice", "fiz"]) verbs.set(word, { action: ANYTHING, form: "mine" });
  verbs.set("di de baja", { action: nouns.get("baja") ?? ANYTHING, form: "mine" });
  const things = new Map<string, number[]>();
  for (const [kind, line] of THINGS.entries()) {
    for (const word of withPlurals(line)) append(things, word, kind);
  }
  return { verbs, nouns, things, holders: new Set(withPlurals(HOLDERS)) };
}

let built: Lexicon | undefined;

export function lexicon(): Lexicon {
  built ??= build();
  return built;
}

/** The words of a text in lower case, with their accents. "E-mail" is one word. */
export function wordsOf(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replaceAll("e-mail", "email")
      .match(/[a-zà-ÿ]+/g) ?? []
  );
}

/** The action that a verb or a noun names. */
export function actionOf(word: string): Action | undefined {
  const { verbs, nouns } = lexicon();
  return verbs.get(word)?.action ?? nouns.get(foldAccents(word));
}

/** The kinds of thing that these words name. */
export const thingsIn = memoByObject((words: readonly string[]): ReadonlySet<number> => {
  const { things } = lexicon();
  const kinds = new Set<number>();
  for (const word of words) for (const kind of things.get(foldAccents(word)) ?? []) kinds.add(kind);
  return kinds;
});

const idsIn = memoByName(wordSet);

export const lists = (ids: string | undefined, { id }: Action): boolean => ids !== undefined && idsIn(ids).has(id);
