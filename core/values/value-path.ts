/** A key as a segment of a JSON Pointer (RFC 6901). */
export function pointerSegment(key: string | number): string {
  return `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

/** The keys of a JSON Pointer. */
export function pointerKeys(pointer: string): string[] {
  const segments = pointer.split("/").slice(1);
  return segments.map((segment) => segment.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** The keys of `quotes.0.time`, `$.quotes[0].time` or the JSON Pointer `/quotes/0/time`. */
export function pathKeys(path: string): string[] {
  if (path.startsWith("/")) return pointerKeys(path);
  return path.replace(/^\$(?=$|[.[])/, "").match(/[^.[\]]+/g) ?? [];
}

export function valueAt(root: unknown, keys: readonly string[]): unknown {
  let value = root;
  for (const key of keys) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = Reflect.get(value, key);
  }
  return value;
}

/** Every value at a path in which `*` stands for each item or property. A branch that ends early gives `undefined`. */
export function valuesAt(root: unknown, keys: readonly string[]): { path: string; value: unknown }[] {
  let found = [{ path: "", value: root }];
  for (const key of keys) {
    found = found.flatMap(({ path, value }) => {
      const members = key === "*" && typeof value === "object" && value !== null ? Object.keys(value) : [key];
      return members.map((member) => ({ path: path + pointerSegment(member), value: valueAt(value, [member]) }));
    });
  }
  return found;
}
