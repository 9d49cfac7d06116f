import type { Gap } from "../../session/session.js";
import { isObject, type JsonObject } from "../../values/json.js";
import { withReferenceInputs } from "../reference-inputs.js";
import { readTurns } from "../spans/turns.js";
import { unpack } from "../spans/unpack.js";
import { UNPLACED, UNPLACED_GAP } from "../spans/unplaced.js";
import type { SessionFormat } from "./format.js";

const spansOf = ({ evaluationInput }: JsonObject) => (isObject(evaluationInput) ? evaluationInput.sessionSpans : null);

/** What AgentCore sends to a code-based evaluator. All its spans are one session, whatever their ids say. */
export const evaluatorEvent: SessionFormat = {
  recognises: (value) => Array.isArray(spansOf(value)),
  read(value, { fallbackId, skip }) {
    let partial: Gap | undefined;
    const records = unpack(spansOf(value), (reason) => {
      if (reason === UNPLACED) partial = UNPLACED_GAP;
      skip(reason);
    });
    const id = records.find((record) => record.sessionId)?.sessionId ?? fallbackId;
    const turns = readTurns(records, skip);
    const session = withReferenceInputs({ id, turns, ...(partial && { partial }) }, value.evaluationReferenceInputs);
    return { session, records };
  },
};
