import type { Session } from "../../session/session.js";
import { asArray, asString, isObject } from "../../values/json.js";

/** A tool is given by its name, or by any vendor's definition of it. */
const nameOf = (tool: unknown): string | undefined =>
  isObject(tool) ? nameOf(tool.function ?? tool.toolSpec ?? tool.name) : asString(tool);

/** From the `tools` of each request to a model. */
export function offeredToolsIn(lists: readonly unknown[]): Pick<Session, "offeredTools"> {
  const names = new Set(lists.flatMap((list) => asArray(list).flatMap((tool) => nameOf(tool) ?? [])));
  return names.size > 0 ? { offeredTools: [...names] } : {};
}
