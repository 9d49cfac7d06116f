import type { JsonObject } from "../values/json.js";

const MAX_DEPTH = 200;
const FAILED = Symbol("not a literal");
const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?/y;
const NAME = /-?[A-Za-z_][\w.]*/y;
const KEYWORD = /([A-Za-z_]\w*)=/y;
const CALL = /^[A-Za-z_][\w.]*\(/;
const ENUM_NAME = /<[\w.]+: /y;
const OPAQUE = /<[^<>\n]{1,200}>/y;
const QUOTE_OR_ESCAPE = { "'": /['\\]/g, '"': /["\\]/g };
const ESCAPE = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[\\'"nrt])/g;
const CONTROLS: Record<string, string> = { n: "\n", r: "\r", t: "\t" };
// JSON has no NaN or infinity, and Python's own encoders write null for them too.
const CONSTANTS = new Map<string, unknown>([
  ["True", true],
  ["False", false],
  ["None", null],
  ["nan", null],
  ["inf", null],
  ["-inf", null],
]);

function unescaped(_: string, code: string): string {
  return code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (CONTROLS[code] ?? code);
}

class Reader {
  at = 0;

  constructor(private readonly text: string) {}

  peek(): string | undefined {
    while (this.text.charCodeAt(this.at) <= 32) this.at++;
    return this.text[this.at];
  }

  take(character: string): boolean {
    if (this.peek() !== character) return false;
    this.at++;
    return true;
  }

  match(pattern: RegExp): RegExpExecArray | null {
    this.peek();
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  value(depth: number): unknown {
    if (depth > MAX_DEPTH) return FAILED;
    const first = this.peek();
    if (first === "'" || first === '"') return this.string(first);
    if (this.take("{")) return this.braces(depth + 1);
    if (this.take("[")) return this.items("]", depth + 1);
    if (this.take("(")) return this.items(")", depth + 1);
    if (first === "<") return this.angled(depth + 1);
    const number = this.match(NUMBER);
    return number ? Number(number[0]) : this.named(depth + 1);
  }

  private string(quote: "'" | '"'): unknown {
    const start = this.at + 1;
    const stop = QUOTE_OR_ESCAPE[quote];
    stop.lastIndex = start;
    while (stop.test(this.text)) {
      if (this.text[stop.lastIndex - 1] === quote) {
        this.at = stop.lastIndex;
        return this.text.slice(start, this.at - 1).replace(ESCAPE, unescaped);
      }
      stop.lastIndex++;
    }
    return FAILED;
  }

  /** Reads comma-separated entries up to `close`. */
  private list(close: string, entry: () => unknown): boolean {
    while (!this.take(close)) {
      if (entry() === FAILED || (!this.take(",") && this.peek() !== close)) return false;
    }
    return true;
  }

  private into(values: unknown[], depth: number): unknown {
    const value = this.value(depth);
    values.push(value);
    return value;
  }

  private items(close: string, depth: number): unknown {
    const values: unknown[] = [];
    return this.list(close, () => this.into(values, depth)) ? values : FAILED;
  }

  /** A dict, or a set, which becomes a list. */
  private braces(depth: number): unknown {
    const keys: unknown[] = [];
    const values: unknown[] = [];
    const entry = () => (this.into(keys, depth) === FAILED ? FAILED : this.take(":") && this.into(values, depth));
    if (!this.list("}", entry)) return FAILED;
    if (keys.length !== values.length) return values.length === 0 ? keys : FAILED;
    return Object.fromEntries(keys.map((key, i) => [typeof key === "string" ? key : JSON.stringify(key), values[i]]));
  }

  /** `<Role.USER: 'user'>` is its value; `<Client object at 0x7f>` stays text. */
  private angled(depth: number): unknown {
    if (!this.match(ENUM_NAME)) return this.match(OPAQUE)?.[0] ?? FAILED;
    const value = this.value(depth);
    return this.take(">") ? value : FAILED;
  }

  private named(depth: number): unknown {
    const start = this.at;
    const name = this.match(NAME)?.[0];
    if (name === undefined) return FAILED;
    if (CONSTANTS.has(name)) return CONSTANTS.get(name);
    const next = this.text[this.at];
    if ((name === "b" || name === "u") && (next === "'" || next === '"')) return this.string(next);
    if (next !== "(") return FAILED;
    this.at++;
    const positional: unknown[] = [];
    const keys: string[] = [];
    const values: unknown[] = [];
    const argument = () => {
      const key = this.match(KEYWORD)?.[1];
      if (key !== undefined) keys.push(key);
      return this.into(key === undefined ? positional : values, depth);
    };
    if (!this.list(")", argument)) return FAILED;
    if (positional.length === 0) return Object.fromEntries(keys.map((key, i) => [key, values[i]]));
    if (positional.length > 1 || keys.length > 0) return this.text.slice(start, this.at);
    // boto3 returns every DynamoDB number as a Decimal.
    return name === "Decimal" ? Number(positional[0]) : positional[0];
  }
}

/**
 * The value that Python's `repr` wrote, or `undefined` if the text is something else. Tuples and sets become lists,
 * `Document(id=1)` becomes its fields, `UUID('…')` its argument, and `date(2026, 1, 5)` stays text.
 */
export function parsePythonLiteral(text: string): unknown {
  const reader = new Reader(text);
  const value = reader.value(0);
  return value === FAILED || reader.peek() !== undefined ? undefined : value;
}

/** The fields of a Pydantic model printed as `a=1 b='x'` or `Name(a=1, b='x')`, up to the first that is no literal. */
export function parsePythonFields(text: string): JsonObject {
  const reader = new Reader(text);
  reader.at = CALL.exec(text)?.[0].length ?? 0;
  const fields: [string, unknown][] = [];
  for (let key = reader.match(KEYWORD)?.[1]; key !== undefined; key = reader.match(KEYWORD)?.[1]) {
    const value = reader.value(0);
    if (value === FAILED) break;
    fields.push([key, value]);
    reader.take(",");
  }
  return Object.fromEntries(fields);
}
