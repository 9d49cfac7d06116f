import type { Location } from "../scoring/outcome.js";
import type { ToolCall } from "../session/session.js";
import type { Range } from "../text/ranges.js";
import { memoByObject } from "../values/memo.js";
import { countWhile } from "../values/sorted.js";
import { Echoes } from "./echoes.js";
import type { Exhibit } from "./exhibits.js";
import { type Holder, type Place, pointerOf, type Scalar, walk } from "./walk.js";

export { type Holder, keysOf } from "./walk.js";

/** One value of an exhibit. Plain text is a single field with no key. */
export interface Field extends Place {
  readonly exhibit: Exhibit;
  readonly value: Scalar;
  /**
   * The whole value only repeats an argument of its own call, so it is the agent's and no source. It is worked out when
   * read, so ask after a value has matched. For a part of a text, ask `isEchoAt`.
   */
  readonly isEcho: boolean;
}

const echoesOf = memoByObject((call: ToolCall) => new Echoes(call.arguments));

class LazyField implements Field {
  constructor(
    readonly exhibit: Exhibit,
    readonly value: Scalar,
    readonly key: Place["key"],
    readonly parent: Holder | undefined,
  ) {}

  get isEcho(): boolean {
    const { call } = this.exhibit;
    return call !== undefined && echoesOf(call).has(this.value, this);
  }
}

/** The values of an exhibit, in order. JSON that a result holds in a string is opened. */
export const fieldsOf = memoByObject((exhibit: Exhibit): readonly Field[] => {
  const fields: Field[] = [];
  const add = (value: Scalar, key?: Place["key"], parent?: Holder) => {
    fields.push(new LazyField(exhibit, value, key, parent));
  };
  const result = exhibit.call?.result;
  // A bare number stays as it was written, because `294.0` says how exact it is.
  if (typeof result === "object" || typeof result === "string") walk(result, add);
  else add(exhibit.text);
  return fields;
});

const echoesIn = memoByObject(({ exhibit: { call }, value, isEcho }: Field): readonly Range[] => {
  const text = String(value);
  if (isEcho) return [{ start: 0, end: text.length }];
  return call ? echoesOf(call).within(text) : [];
});

/** Whether this stretch of a field's text only repeats its call's arguments, as the id in "No order W123 was found". */
export function isEchoAt(field: Field, { start, end }: Range): boolean {
  if (typeof field.value !== "string") return field.isEcho;
  const ranges = echoesIn(field);
  const echo = ranges[countWhile(ranges, (range) => range.end <= start)];
  if (!echo) return false;
  // The stretch may take in a mark that the argument lacks, such as `$` or `#`.
  return !/[\p{L}\p{N}]/u.test(field.value.slice(start, echo.start) + field.value.slice(echo.end, end));
}

/** Where a field is, for a finding's `evidence`. `range` narrows a field that is plain text. */
export function locationOf(field: Field, range?: Range): Location {
  const { location, text, offset = 0 } = field.exhibit;
  if (field.parent) return { ...location, path: pointerOf(field) };
  if (!range || field.value !== text) return location;
  return { ...location, start: offset + range.start, end: offset + range.end };
}
