import { markersOf } from "../../core/citations/answer.js";
import { urlsIn } from "../../core/citations/listings.js";
import { locateSource } from "../../core/citations/locate.js";
import { isUrl, sourceKeyOf } from "../../core/citations/names.js";
import type { Retrieved } from "../../core/evidence/sources.js";
import { quote } from "../../core/pii/mask.js";
import type { Location } from "../../core/scoring/outcome.js";
import { bracketed, type CitationFault, type CitedText } from "./audit.js";

/** A marker, or a name in the reply's envelope, which has no offsets. */
interface Citation extends Pick<Location, "start" | "end"> {
  names: readonly string[];
}

const MOST_LISTED = 8;

/** What a text cites. A link that the system prompt or the user gave, and that nothing retrieved, is only passed on. */
export function citationsIn({ turn, answer, resolve }: CitedText, declared: readonly string[]): Citation[] {
  const markers = markersOf(answer);
  const marked = new Set(markers.flatMap(({ names }) => names));
  const all: Citation[] = [
    ...markers,
    ...declared.filter((name) => !marked.has(name)).map((name) => ({ names: [name] })),
  ];
  let given: Set<string> | undefined;
  const isPassedOn = (name: string) => {
    if (!isUrl(name) || resolve(name).length > 0) return false;
    given ??= new Set(urlsIn(`${turn.systemPrompt} ${turn.input}`).map(sourceKeyOf));
    return given.has(sourceKeyOf(name));
  };
  return all.map((citation) => ({ ...citation, names: citation.names.filter((name) => !isPassedOn(name)) }));
}

/** The citations that name nothing that was retrieved. */
export function unknownSources(citations: readonly Citation[], audit: CitedText): CitationFault[] {
  const { shown, resolve, sources, usesKnowledgeBase } = audit;
  let retrieved: ReturnType<typeof whatWasRetrieved> | undefined;
  return citations.flatMap(({ names: all, start, end }) => {
    const names = all.filter((name) => resolve(name).length === 0);
    if (names.length === 0) return [];
    retrieved ??= whatWasRetrieved(audit);
    // A knowledge base knows every id, but not the order of a search or the links of other tools.
    const certain = usesKnowledgeBase && names.some((name) => !/^\d+$/.test(name) && !isUrl(name));
    const cause = certain
      ? "is not in the knowledge base"
      : `names no source retrieved in the session (${retrieved.listed})`;
    const message = `the citation ${bracketed(names)}${shown.place ? ` in ${shown.name}` : ""} ${cause}`;
    const finding = { code: "unknown-source", message, start, end, evidence: retrieved.evidence, inferred: !certain };
    return { names, finding, gap: certain ? undefined : sources.gap };
  });
}

/** What the agent could have cited: the sources of the latest turn that retrieved any. */
function whatWasRetrieved({ sources }: CitedText): { listed: string; evidence?: Location } {
  const { latest } = sources;
  const [first] = latest;
  const turn = first && sources.turnOf(first);
  if (!turn) return { listed: "nothing was retrieved" };
  const nameOf = ({ id, url, title }: Retrieved, rank: number) => id ?? url ?? title ?? String(rank + 1);
  const names = [...new Set(latest.map(nameOf))];
  const listed = names.slice(0, MOST_LISTED).map((name) => quote(name, 60));
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : "";
  return { listed: `last retrieved: ${listed.join(", ")}${more}`, evidence: locateSource(first, turn) };
}
