import { type Wanted, wantedLink, wantedText } from "../../core/evidence/wanted.js";
import { wordSet } from "../../core/text/name-words.js";
import { identifiersIn, wantedOf } from "./identifiers.js";

/** Everybody knows how the addresses of these sites are built, so only the names and numbers in one need a source. */
const PUBLIC_SITE =
  /(?:^|\.)(?:github\.com|githubusercontent\.com|gitlab\.com|wikipedia\.org|npmjs\.(?:com|org)|pypi\.org|crates\.io|arxiv\.org|doi\.org)$/;
const LAYOUT =
  wordSet(`- api repos pull pulls issues merge_requests commit commits blob tree raw main master releases tags
  latest files actions runs readme.md wiki package project pypi json crates abs pdf`);
/** Files that any site may have. */
const CONVENTIONAL = /^\/(?:robots\.txt|sitemap\.xml|llms\.txt)$/;

/** An id or a proper name, as against a word of a site's layout such as `orders` or `v2`. */
const isName = (segment: string) => /[\dA-Z]/.test(segment) && !/^v\d+$/.test(segment);

function segmentsOf({ pathname }: URL): string[] {
  // `Rust_(programming_language)` is the page of "Rust".
  const segments = pathname.split("/").map((segment) => segment.replace(/_\(.*\)$/, ""));
  return segments.filter(Boolean).map((segment) => new URLSearchParams(`s=${segment}`).get("s") ?? segment);
}

/** The ways in which the place that a URL names can be put together from known parts. */
function partsOfPlace(url: URL): Wanted[][] {
  const site = wantedLink(url.origin);
  const segments = segmentsOf(url);
  const ways = [[wantedLink(`${url.protocol}//${url.host}${url.pathname}`)]];
  if (segments.length > 0) ways.push([site, wantedLink(url.pathname)]);
  if (CONVENTIONAL.test(url.pathname)) ways.push([site]);
  // A path of plain words, such as `/pricing`, is a guess.
  if (isName(segments.at(-1) ?? "")) ways.push([site, ...segments.filter(isName).map(wantedText)]);
  const names = segments.filter((segment) => !LAYOUT.has(segment.toLowerCase()));
  if (PUBLIC_SITE.test(url.hostname) && names.length > 0) ways.push(names.map(wantedText));
  return ways;
}

const urlOf = (link: string) => {
  const absolute = link.includes("://") ? link : `https://${link}`;
  return URL.canParse(absolute) ? new URL(absolute) : undefined;
};

const idsInQuery = (url: URL) => [...url.searchParams].flatMap(([name, value]) => identifiersIn({ [name]: value }));

/** The ways in which a URL can follow from its sources. The query is the agent's own, but for the ids in it. */
export function partsOfLink(link: string): Wanted[][] {
  const url = urlOf(link);
  if (!url) return [];
  const inQuery = idsInQuery(url).map(wantedOf);
  return partsOfPlace(url).map((parts) => [...parts, ...inQuery]);
}
