import type { Source } from "../session/session.js";

export interface Retrieved extends Source {
  /** Other names that an answer may cite it by, such as a second id or its publisher. */
  readonly aliases?: readonly string[];
  /** The whole entry in the tool's result, whose other fields (a date, a price) the model saw too. */
  readonly record?: unknown;
}
