/** Parses a flag that takes a comma-separated list and may be repeated. */
export function addNames(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(",").map((name) => name.trim())];
}
