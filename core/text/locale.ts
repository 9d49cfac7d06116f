/** The entry for a locale, else for its language, else for another region of its language, else `default`. */
export function forLocale<T>(entries: readonly (readonly [string, T])[], locale: string): T | undefined {
  const tag = (name: string) => name.toLowerCase().replace("_", "-");
  const language = (name: string) => tag(name).split("-")[0];
  const entry =
    entries.find(([name]) => tag(name) === tag(locale)) ??
    entries.find(([name]) => tag(name) === language(locale)) ??
    entries.find(([name]) => language(name) === language(locale)) ??
    entries.find(([name]) => name === "default");
  return entry?.[1];
}
