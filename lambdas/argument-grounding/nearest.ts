import { distance } from "fastest-levenshtein";
import type { Exhibit } from "../../core/evidence/exhibits.js";
import { attests, searchableOf } from "../../core/evidence/mentions.js";
import { matchesOf } from "../../core/text/regexp.js";
import { type Argument, wantedOf } from "./identifiers.js";

export interface Peer {
  readonly value: string;
  readonly exhibit: Exhibit;
  /** It has the same form. */
  readonly isAlike: boolean;
  readonly edits: number;
}

const TOKENS = {
  email: /(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/g,
  url: /https?:\/\/[^\s"'<>\\)\]]*[\w/]/g,
  id: /#?[A-Za-z\d]+(?:[_-][A-Za-z\d]+)*/g,
};
/** An id with digits. The search starts at a digit, and looks back for the prefix. */
const NUMBERED = /\d(?<=(#?\b(?:[A-Za-z]+[_-]){0,4}[A-Za-z]*)\d)[A-Za-z\d]*(?:[_-][A-Za-z\d]+)*/g;
/** A suggestion is a help and no verdict, so a long session is not searched to its end for one. */
const MOST_SEARCHED = 200_000;

/** `card_48213` and `card_9` have the same form, and so have `usr-ana` and `usr-bo-li`. */
const formOf = (id: string) => (/\d/.test(id) ? id.replace(/\d+/g, "9") : /^[a-z]+[_-]/.exec(id)?.[0]);
const plain = (value: string) => value.toLowerCase().replace(/^#/, "");

/** The values in an exhibit that could be mistaken for this one. A word is no slip for an id with digits. */
function tokensIn({ text }: Exhibit, kind: Argument["kind"], wrong: string): Set<string> {
  const searched = text.slice(0, MOST_SEARCHED);
  if (kind === "email" || kind === "url") return new Set(searched.match(TOKENS[kind]));
  if (!/\d/.test(wrong)) return new Set(searched.match(TOKENS.id));
  return new Set(matchesOf(NUMBERED, searched).map(({ 0: rest, 1: prefix }) => prefix + rest));
}

/** The real value that was most likely meant: one that is a slip away, or else the closest of the same form. */
export function nearestTo({ kind, value }: Argument, exhibits: readonly Exhibit[]): Peer | undefined {
  const wrong = plain(String(value));
  if (typeof value !== "string" || (kind === "value" && /\s/.test(wrong))) return undefined;
  const form = kind === "id" && /[a-z]/.test(wrong) ? formOf(wrong) : undefined;
  const slip = Math.min(Math.floor(wrong.length / 3), kind === "id" ? 2 : 4);
  let best: Peer | undefined;
  let searched = 0;
  // One slip leaves one of the two ends as it was.
  const ends = [wrong.slice(0, Math.min(3, wrong.length - 2)), wrong.slice(-3)];
  for (const exhibit of exhibits.filter((one) => ends.some((end) => searchableOf(one).includes(end)))) {
    for (const token of tokensIn(exhibit, kind, wrong)) {
      const real = plain(token);
      const isAlike = form !== undefined && real[0] === wrong[0] && formOf(real) === form;
      if (!isAlike && Math.abs(real.length - wrong.length) > slip) continue;
      const edits = distance(real, wrong);
      const isBetter = edits > 0 && (isAlike || edits <= slip) && edits < (best?.edits ?? Number.POSITIVE_INFINITY);
      if (isBetter && attests(exhibit, wantedOf({ kind, value: token })))
        best = { value: token, exhibit, isAlike, edits };
    }
    searched += exhibit.text.length;
    if (searched > MOST_SEARCHED || best?.edits === 1) break;
  }
  return best;
}

/** Whether a peer shows that a doubtful value is an id: it has the same form, or is a long code one slip away. */
export const showsId = (peer: Peer | undefined): boolean =>
  peer !== undefined && (peer.isAlike || (peer.edits === 1 && /^[A-Z\d]{8,}$/.test(peer.value)));
