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

/** One spelling for a locale, as BCP 47 writes it: ` EN_us ` is `en-US`. A blank is no locale. */
export function localeTag(locale: string | undefined): string | undefined {
  const subtags = (locale ?? "")
    .toLowerCase()
    .split(/[\s_-]+/)
    .filter(Boolean);
  const cased = subtags.map((subtag, at) => {
    if (at > 0 && subtag.length === 2) return subtag.toUpperCase();
    return at === 1 && subtag.length === 4 ? subtag.charAt(0).toUpperCase() + subtag.slice(1) : subtag;
  });
  return cased.join("-") || undefined;
}
