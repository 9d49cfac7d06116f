import { foldAccents } from "./fold.js";

/** The words of a tool's or a field's name, in lower case: `getOrderIDs` gives get, order and ids. */
export function wordsOfName(name: string): string[] {
  const spaced = foldAccents(name).replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, " ");
  return spaced.toLowerCase().match(/[a-z]+/g) ?? [];
}

/** The words of a list that is written with spaces between them. */
export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));
