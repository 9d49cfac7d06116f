import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import { messageOf } from "../../core/text/format.js";
import { InputError } from "../errors.js";
import { readText } from "../files.js";

export interface YamlFile {
  value: unknown;
  /** `file:line:column` of the key at this path, or of its nearest parent that exists. */
  placeOf(path: readonly PropertyKey[]): string;
}

/** Keeps the numbers under some keys of a section as they are written: as text, `007` is not 7, nor `1.10` 1.1. */
function keepAsWritten(section: unknown, keys: readonly string[]): void {
  if (!isNode(section)) return;
  visit(section, {
    Pair(_, { key, value }) {
      const isText = isScalar(key) && keys.includes(String(key.value));
      if (isText && isScalar(value) && typeof value.value === "number") value.value = value.source;
    },
  });
}

/** Reads YAML, or JSON, which is a subset of it. `textKeys` names, by top-level section, the keys that hold text. */
export function readYaml(file: string, textKeys: Record<string, readonly string[]> = {}): YamlFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(readText(file), { lineCounter, prettyErrors: false, merge: true });
  const at = (offset: number) => {
    const { line, col } = lineCounter.linePos(offset);
    return `${file}:${line || 1}:${col || 1}`;
  };
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) {
    const cause = problem.code === "MULTIPLE_DOCS" ? "the file holds more than one YAML document" : problem.message;
    throw new InputError(`${at(problem.pos[0])}: ${cause}`);
  }
  for (const [section, keys] of Object.entries(textKeys)) keepAsWritten(document.get(section), keys);
  try {
    return { value: document.toJS(), placeOf: (path) => at(offsetOf(document, path)) };
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`, { cause: error });
  }
}

function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const marked = pair?.key ?? node;
    if (!isNode(marked)) break;
    offset = marked.range?.[0] ?? offset;
  }
  return offset;
}
