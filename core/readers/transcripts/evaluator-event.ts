import { isObject, type JsonObject } from "../../values/json.js";
import { withReferenceInputs } from "../reference-inputs.js";
import { readTurns } from "../spans/turns.js";
import { unpack } from "../spans/unpack.js";
import type { SessionFormat } from "./format.js";

const spansOf = ({ evaluationInput }: JsonObject) => (isObject(evaluationInput) ? evaluationInput.sessionSpans : null);

/** What AgentCore sends to a code-based evaluator. All its spans are one session, whatever their ids say. */
export const evaluatorEvent: SessionFormat = {
  recognises: (value) => Array.isArray(spansOf(value)),
  read(value, { fallbackId, skip }) {
    const records = unpack(spansOf(value), skip);
    const id = records.find((record) => record.sessionId)?.sessionId ?? fallbackId;
    const session = withReferenceInputs({ id, turns: readTurns(records, skip) }, value.evaluationReferenceInputs);
    return { session, records };
  },
};
