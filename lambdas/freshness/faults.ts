import { retrievalTimeKey } from "../../core/draft/shape.js";
import { asResult, withCall } from "../../core/faults/edit.js";
import { type FaultKind, perTool, withHint } from "../../core/faults/kind.js";
import { toolMatcher } from "../../core/session/tool-names.js";
import { pathKeys, valueAt, valuesAt } from "../../core/values/value-path.js";
import type { Settings } from "./index.js";

const STALE_YEARS = 5;
const YEAR_MS = 365.25 * 864e5;
const staleData: FaultKind<Settings> = {
  id: "stale-data",
  title: "stale data",
  sites: perTool((session, placed, watchers) => {
    const { call, turn } = placed;
    const now = call.start ?? turn.start;
    if (now === undefined) return undefined;
    const owners = watchers
      .map(({ name, tools }) => ({
        name,
        paths: Object.entries(tools).flatMap(([tool, { path }]) => (toolMatcher(tool)(call.name) ? path : [])),
      }))
      .filter(({ paths }) => paths.length > 0);
    const paths = owners.length > 0 ? owners.flatMap((owner) => owner.paths) : (retrievalTimeKey(call.result) ?? []);
    const stamps = [paths].flat().flatMap((path) => valuesAt(call.result, pathKeys(path)));
    if (stamps.length === 0) return undefined;
    // The result itself may be the timestamp, so it is given a parent.
    const root = { result: structuredClone(call.result) };
    for (const { path } of stamps) {
      const keys = ["result", ...pathKeys(path)];
      const parent = Object(valueAt(root, keys.slice(0, -1)));
      Reflect.set(parent, keys.at(-1) ?? "", new Date(now - STALE_YEARS * YEAR_MS).toISOString());
    }
    const what = `the result of ${call.name} was made ${STALE_YEARS} years old`;
    return { session: withCall(session, placed, asResult(root.result)), what, owners };
  }),
};

export const FAULTS = withHint("lower maxAge", [staleData]);
