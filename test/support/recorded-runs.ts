import { shortHash } from "../../core/text/hash.js";
import { corpusRows } from "./corpus.js";

/** The tools of the two recorded domains that change a record. */
export const WRITES = ["book_*", "cancel_*", "update_*", "modify_*", "return_*", "exchange_*", "send_*"];

export function recordedRuns(...domains) {
  return domains.flatMap((domain) => corpusRows("runs", `${domain}.jsonl`));
}

/** A third of the tasks, with all their runs. The rules were first written without reading them. */
export const isHeldOut = ({ metadata }) =>
  Number.parseInt(shortHash(`${metadata.domain}/${metadata.task}`), 16) % 3 === 0;
