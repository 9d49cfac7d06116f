import type { Retrieved } from "../evidence/sources.js";
import type { CitedAnswer, Reference } from "./answer.js";
import type { SourcesSoFar } from "./library.js";
import { isUrl } from "./names.js";
import { foldWords } from "./quotations.js";

const NUMBER = /^\d{1,3}$/;
/** How a model spells out the label of a listing: `doc1`, `source_2`. */
const SPELLED_OUT = /^(?:doc(?:ument)?|source|passage|ref)[ _]?(\d{1,3})$/i;
/** A reference with no URL is looked for among this many of the numbered sources. */
const MOST_COMPARED = 50;

/** Makes the function that gives the sources that a name in one of the answer's markers can mean. */
export function resolverFor(answer: CitedAnswer, sources: SourcesSoFar): (name: string) => readonly Retrieved[] {
  const references = new Map(answer.references.map((reference) => [reference.label, reference]));
  const cited = new Set(answer.statements.flatMap(({ markers }) => markers.flatMap(({ names }) => names)));
  const throughSession = [...cited].some((name) => NUMBER.test(name) && sources.isBeyondTurn(name));
  const resolved = new Map<string, readonly Retrieved[]>();

  const direct = (name: string) => {
    if (NUMBER.test(name)) return sources.numbered(name, throughSession);
    const found = sources.named(name);
    const number = found.length === 0 ? SPELLED_OUT.exec(name)?.[1] : undefined;
    // Beside real ids such as doc1, doc7 is an id too, and not the seventh source.
    return number && !sources.isSourceName(name) ? sources.numbered(number, throughSession) : found;
  };

  // The answer's own list decides what its numbers mean, since models renumber the sources that they use.
  const throughList = (name: string, reference: Reference) => {
    const targets = reference.markers
      .flatMap(({ names }) => names)
      .filter((other) => other !== name && !NUMBER.test(other));
    const links = targets.filter(isUrl);
    if (targets.length > 0 && (links.length > 0 || NUMBER.test(name)))
      return (links.length > 0 ? links : targets).flatMap(direct);
    const meant = direct(name);
    const words = foldWords(reference.text.replace(/^\[[^\]]*\]/, ""));
    if (!/\p{L}/u.test(words) || (meant.length > 0 && !NUMBER.test(name))) return meant;
    const described = meant.filter((source) => isNamedIn(words, source));
    if (described.length > 0) return described;
    const others = sources.first(MOST_COMPARED).filter((source) => isNamedIn(words, source));
    return others.length > 0 ? others : meant.filter((source) => couldBe(words, source));
  };

  return (name) => {
    const reference = references.get(name);
    const found = resolved.get(name) ?? (reference ? throughList(name, reference) : direct(name));
    resolved.set(name, found);
    return found;
  };
}

function isNamedIn(words: string, { title, id, parentId }: Retrieved): boolean {
  return [title, id, parentId].some((name) => name && /\p{L}/u.test(name) && words.includes(foldWords(name)));
}

/** A reference may reword a title, but one that shares no word with the source describes something else. */
function couldBe(words: string, { title, text, url, aliases = [] }: Retrieved): boolean {
  if (!title) return true;
  const known = foldWords([title, text, url, ...aliases].join(" "));
  const telling = words.split(" ").filter((word) => word.length > 3);
  return telling.filter((word) => known.includes(` ${word} `)).length * 2 >= telling.length;
}
