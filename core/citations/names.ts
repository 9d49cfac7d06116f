import type { Retrieved } from "./retrieved.js";

const URL_PARTS = /^(?:https?:\/\/(?:www\.)?|www\.)([^/?#]+)([^?#]*)(?:\?([^#]*))?(?:#(.*))?/i;
const TRACKING = /^(?:utm_\w+|gclid|fbclid|msclkid|ref_src)=/i;
const CHUNK_SUFFIX = /(?:::|#|[-_:]chunk)[-_a-z]{0,8}\d{1,6}$/;

export function isUrl(name: string): boolean {
  return /^[a-z][a-z\d+.-]{1,15}:\/\//i.test(name);
}

/** A URL without the punctuation that the sentence around it put at its end. */
export function bareUrl(url: string): string {
  let unopened = url.split(")").length - url.split("(").length;
  let end = url.length;
  while (end > 0 && (".,;:!?*_>'”".includes(url.charAt(end - 1)) || (url[end - 1] === ")" && unopened-- > 0))) end--;
  return url.slice(0, end);
}

/**
 * What two spellings of one name share. Ids are compared exactly. A web address loses its scheme, `www.`, final slash,
 * tracking parameters, escapes and fragment, unless the fragment is a single-page application's route.
 */
export function sourceKeyOf(name: string): string {
  const [, host, path = "", query = "", fragment = ""] = URL_PARTS.exec(name) ?? [];
  if (host === undefined) return name;
  const parameters = query.split("&").filter((parameter) => parameter && !TRACKING.test(parameter));
  const route = /^[!/]/.test(fragment) ? `#${fragment}` : "";
  const search = parameters.length > 0 ? `?${parameters.sort().join("&")}` : "";
  return unescaped(`${host.toLowerCase().replace(/:(?:80|443)$/, "")}${path.replace(/\/$/, "")}${search}${route}`);
}

function unescaped(url: string): string {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}

/** The document that a chunk id such as `card-01::00` belongs to; any other name is its own document. */
export function withoutChunk(name: string): string {
  return name.replace(CHUNK_SUFFIX, "");
}

/** The name that a retrieved item counts under: its parent's id, else its own. */
export function documentKey({ parentId, id, url }: Retrieved): string | undefined {
  // A listing's own numbers start again in each search, so they tell no documents apart when there is a URL.
  const name = parentId ?? (url && /^\d{1,3}$/.test(id ?? "") ? url : id) ?? url;
  return name === undefined ? undefined : withoutChunk(sourceKeyOf(name));
}

/** The keys of every name that identifies the source: its ids, its parent's, its URL and the file that they end in. */
export function sourceKeysOf({ id, parentId, url, aliases = [] }: Retrieved): Set<string> {
  const keys = new Set<string>();
  for (const name of [id, parentId, url, ...aliases]) {
    if (!name) continue;
    const key = sourceKeyOf(name);
    keys.add(key).add(withoutChunk(key));
    const [, file, stem] = /^(([^/]+)\.[a-z]{2,4})$/.exec(key.slice(key.lastIndexOf("/") + 1)) ?? [];
    if (file && stem && !(key !== name && !key.includes("/"))) keys.add(file).add(/^\d+$/.test(stem) ? file : stem);
  }
  return keys;
}
