import { messageOf } from "../core/text/format.js";
import { asObject, asString } from "../core/values/json.js";

export const EXIT = { passed: 0, failed: 1, wrongInput: 2, incomplete: 3 } as const;

/** The command line, the contract or an input file is wrong. The message names the file, the place and the cause. */
export class InputError extends Error {
  override readonly name = "InputError";
}

/** Nothing is wrong with the input, but the work could not be done: a denied call, a deadline. */
export class IncompleteError extends Error {
  override readonly name = "IncompleteError";
}

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "part of the path is not a folder",
  EEXIST: "a file is in the way",
  EACCES: "permission denied",
  EISDIR: "it is a folder",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text; save it as UTF-8",
  Z_BUF_ERROR: "the gzip data is cut off",
  Z_DATA_ERROR: "the gzip data is damaged",
};

export function fileError(place: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const cause = SYSTEM_CAUSES[errorCodeOf(error) ?? ""] ?? messageOf(error);
  return new InputError(`${place}: ${cause}`, { cause: error });
}

/** The code of one of Node's errors, such as `ECONNREFUSED`. */
export function errorCodeOf(error: unknown): string | undefined {
  return asString(asObject(error).code);
}
