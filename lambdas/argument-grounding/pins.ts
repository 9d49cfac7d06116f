import type { Origin } from "../../core/evidence/timeline.js";
import { keysOf, type Place, walk } from "../../core/evidence/walk.js";
import { toolMatcher } from "../../core/session/tool-names.js";
import { pathKeys } from "../../core/values/value-path.js";
import { type Argument, formOf, itemsOf } from "./identifiers.js";

/** One entry of `from`: an argument of a tool, and where its values may come from. */
export interface Pin {
  readonly sources: readonly string[];
  isFor(tool: string): boolean;
  covers(place: Place): boolean;
  allows(origin: Origin): boolean;
}

export const isTool = (source: string): boolean => source !== "user" && source !== "system";

/** A path covers all that lies below it, and may leave out the indexes of lists. */
function leadsTo(path: readonly string[], place: Place): boolean {
  let matched = 0;
  for (const key of keysOf(place)) {
    if (matched === path.length) break;
    if (path[matched] === "*" || path[matched] === String(key)) matched++;
    else if (typeof key === "string") return false;
  }
  return matched === path.length;
}

function pinOf(tool: string, argument: string, sources: readonly string[]): Pin {
  const path = pathKeys(argument);
  const tools = sources.filter(isTool).map(toolMatcher);
  return {
    sources,
    isFor: toolMatcher(tool),
    covers: (place) => leadsTo(path, place),
    allows({ kind, call }) {
      if (kind !== "result") return sources.includes(kind);
      // Without a call, it stands for calls that were not observed, which may be of any tool.
      return tools.some((matches) => !call || matches(call.name));
    },
  };
}

export function pinsOf(from: Record<string, Record<string, string[]>>): Pin[] {
  return Object.entries(from).flatMap(([tool, pinned]) =>
    Object.entries(pinned).map(([argument, sources]) => pinOf(tool, argument, sources)),
  );
}

/** Every value of the arguments that a pin covers, of whatever type. */
export function pinnedIn(args: unknown, pin: Pin): Argument[] {
  const found: Argument[] = [];
  walk(args, (value, key, parent) => {
    const place = { key, parent };
    if (!pin.covers(place)) return;
    if (typeof value !== "string") found.push({ kind: "value", value, place });
    else
      for (const item of pinnedItems(value.trim())) found.push({ kind: formOf(item) ?? "value", value: item, place });
  });
  return found;
}

/** Every address counts, however the list is written, so that none gets through beside one that has a source. */
function pinnedItems(text: string): string[] {
  if (text === "") return [];
  const addresses = formOf(text) ? [] : text.split(/[\s,;<>"()]+|mailto:/).filter((part) => /.@./.test(part));
  return addresses.length > 0 ? addresses : itemsOf(text);
}
