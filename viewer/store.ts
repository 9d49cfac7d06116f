import type { Index, SessionDetail, SessionLine } from "../scripts/reports/html/data.js";
import { evidenceOf, isWrong } from "../scripts/reports/wording.js";
import { searchable } from "./search.js";

export const DAMAGED = "Some sessions cannot be read from this file, so it may have been cut off.";

async function read<Data>(id: string): Promise<Data> {
  const binary = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export const readIndex = () => read<Index>("index");

const readBlock = (block: number) => read<SessionDetail[]>(`block-${block}`);

export async function readDetail({ at: [block, position] }: SessionLine): Promise<SessionDetail> {
  return (await readBlock(block))[position] ?? { rows: [] };
}

function searchableTexts({ rows, timeline }: SessionDetail): (string | undefined)[] {
  const said = (timeline?.turns ?? []).flatMap(({ traceId, input, asides, output, calls, sources, system }) => [
    traceId,
    ...[system, input, ...asides, output].map((passage) => passage?.text),
    ...calls.flatMap((call) => [call.name, call.spanId, call.arguments?.text, call.result?.text, call.error?.text]),
    ...sources.flatMap(({ name, text }) => [name, text?.text]),
  ]);
  return [...said, ...rows.filter(isWrong).flatMap(evidenceOf)];
}

/** No phrase runs from one text into the next. */
const joined = (texts: (string | undefined)[]) => searchable(texts.join("\0"));

export type SearchTexts = ReadonlyMap<SessionLine, string>;
let searchTexts: Promise<SearchTexts> | undefined;

/** Everything that a search looks through. It reads every block, so it waits for the first search. */
export function readSearchTexts({ sessions }: Index): Promise<SearchTexts> {
  searchTexts ??= (async () => {
    const blocks = Array.from({ length: (sessions.at(-1)?.at[0] ?? -1) + 1 }, async (_, block) =>
      (await readBlock(block)).map((detail) => joined(searchableTexts(detail))),
    );
    const texts = await Promise.all(blocks);
    const textOf = ({ id, slices = [], at }: SessionLine) => `${joined([id, ...slices])}\0${texts[at[0]]?.[at[1]]}`;
    return new Map(sessions.map((line) => [line, textOf(line)]));
  })();
  return searchTexts;
}
