import { mask } from "../pii/mask.js";
import { isObject } from "../values/json.js";

export interface DraftSchema {
  type: string | string[];
  required?: string[];
  properties?: Map<string, DraftSchema>;
  items?: DraftSchema;
}

export interface Caution {
  /** A field is required once it was there in this many sessions, and never absent. */
  support: number;
  /** Whether a field that is not required may also be null. */
  nullable: boolean;
}

/** Where a value comes from, which tells some of its keys to be data. */
export interface Origin {
  session: number;
  /** The call's own argument values, which a result may use as keys. */
  given?: ReadonlySet<unknown>;
  /** Whether the session labels this word as a name or a secret. */
  isPersonal?(key: string): boolean;
}

/** Levels of fields. Deeper ones change often and matter little. */
const DEEPEST = 3;
const MOST_KEYS = 60;
const LONGEST_KEY = 48;
/** Dates, ids, addresses, paths, tickers and people's names are data, even when they stand where a key does. */
const DATA = /^\d|\d{3}|[@/\\]|^[A-Z][A-Z\d.-]*$|^\p{Lu}\S* \p{Lu}|^\P{L}*$|\p{C}|^__proto__$/u;

const RETRIEVAL_TIME = /^(?:as_?of|timestamp|(?:fetched|retrieved|observed|quoted|updated)_?at|last_?updated)$/i;
const ZONED_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:?\d\d)$/;

/** The field in which a result says how recent it is, if it has one. */
export function retrievalTimeKey(result: unknown): string | undefined {
  if (!isObject(result)) return undefined;
  return Object.keys(result).find((key) => RETRIEVAL_TIME.test(key) && ZONED_TIME.test(String(result[key])));
}

/** A value's type as JSON Schema names it. A whole number is a `number`: the next price may have cents. */
export function jsonTypeOf(value: unknown): string {
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

/** What has been seen at one place in a tool's arguments or results: types and field names, never values. */
export class Shape {
  private readonly types = new Set<string>();
  private readonly fields = new Map<string, Shape>();
  private readonly refused = new Set<string>();
  private items: Shape | undefined;
  private values = 0;
  private objects = 0;
  /** Ten rows of one result, or ten calls of one session, say little more than one does. */
  private sessions = 0;
  private lastSession = -1;

  /** `isNested` is for the value of a field, as against a whole result or a row of a list. */
  constructor(private readonly isNested = false) {}

  add(value: unknown, origin: Origin, depth = 0): void {
    const { session } = origin;
    this.types.add(jsonTypeOf(value));
    this.values++;
    if (session !== this.lastSession) this.sessions++;
    this.lastSession = session;
    if (depth >= DEEPEST) return;
    if (Array.isArray(value)) {
      for (const item of value) {
        this.items ??= new Shape();
        this.items.add(item, origin, Array.isArray(item) ? depth + 1 : depth);
      }
    } else if (isObject(value)) {
      this.objects++;
      for (const key of Object.keys(value)) this.fieldFor(key, origin)?.add(value[key], origin, depth + 1);
    }
  }

  private fieldFor(key: string, { session, given, isPersonal }: Origin): Shape | undefined {
    const known = this.fields.get(key);
    if (known?.lastSession === session) return known;
    if (!known && (this.refused.has(key) || this.fields.size + this.refused.size >= MOST_KEYS)) return undefined;
    const isData = !known && (given?.has(key) || key.length > LONGEST_KEY || DATA.test(key) || mask(key) !== key);
    // Any session may be the first to label a key.
    if (isData || isPersonal?.(key)) {
      this.fields.delete(key);
      this.refused.add(key);
      return undefined;
    }
    const field = known ?? new Shape(true);
    this.fields.set(key, field);
    return field;
  }

  get seen(): number {
    return this.values;
  }

  /** False for prose and bare numbers, which have no shape to hold on to: "42" is a number and "42 km" is text. */
  get isStructured(): boolean {
    return this.types.has("object") || this.types.has("array");
  }

  /** A schema that every value fits. */
  schema(caution: Caution, mayBeNull = false): DraftSchema {
    const types = [...this.types].filter((type) => type !== "null").sort();
    if (mayBeNull || this.types.has("null")) types.push("null");
    const schema: DraftSchema = { type: types.length === 1 ? (types[0] ?? "null") : types };
    const fields = this.isMap() ? [] : [...this.fields].filter(([key, field]) => this.isField(key, field));
    const required = fields
      .filter(([, field]) => field.values === this.objects && field.sessions >= caution.support)
      .map(([key]) => key);
    const typed = fields.filter(([, field]) => !field.isOnlyNull());
    if (required.length > 0) schema.required = required;
    if (typed.length > 0) {
      schema.properties = new Map(
        typed.map(([key, field]) => [key, field.schema(caution, caution.nullable && !required.includes(key))]),
      );
    }
    if (this.items && !this.items.isOnlyNull()) schema.items = this.items.schema(caution);
    return schema;
  }

  /** A key that one session in many had may be data. So may `Alice`, until it keeps coming back as `Status` does. */
  private isField(key: string, { sessions }: Shape): boolean {
    return sessions >= (/^\p{Lu}/u.test(key) ? 3 : Math.min(2, this.sessions - 1));
  }

  private isOnlyNull(): boolean {
    return this.types.size === 1 && this.types.has("null");
  }

  /** Keys that come and go, or that all hold records of one shape, name things and are no fields. */
  private isMap(): boolean {
    const fields = [...this.fields.values()];
    if (this.refused.size > fields.length) return true;
    if (this.objects > 1 && fields.every(({ values }) => values * 2 <= this.objects)) return true;
    // Until a key comes back in another session, `{noor: 5, mateo: 7}` cannot be told from `{width: 5, height: 7}`.
    const types = new Set(fields.flatMap((field) => [...field.types]));
    if (this.isNested && types.size === 1 && fields.every(({ sessions }) => sessions === 1)) return true;
    const layouts = new Set(fields.map((field) => [...field.fields.keys()].join()));
    return fields.length > 1 && layouts.size === 1 && !layouts.has("");
  }
}
