/** All that decides what the page shows. It is kept in the URL's fragment, which works from a file too. */
export interface Route {
  view: "overview" | "sessions" | "session";
  id?: string;
  /** A place in the session: `mark-N`, `note-N` or `evidence-N` for its Nth finding. */
  at?: string;
  q?: string;
  status?: string;
  /** Makes `status` about this evaluator, and not about the whole session. */
  evaluator?: string;
  /** With `evaluator`: one of its causes, as a code and perhaps a tool. */
  cause?: string;
  /** With `evaluator`: a status that any one of its results has. */
  result?: string;
  slice?: string;
  case?: string;
  score?: string;
  /** `status`, `session` or `score:NAME`, with a `-` before it for descending. */
  sort?: string;
  page?: string;
}

const PARAMETERS = [
  "q",
  "status",
  "evaluator",
  "cause",
  "result",
  "slice",
  "case",
  "score",
  "sort",
  "page",
  "id",
  "at",
];

/** A misspelt filter must not look like one that lets every session through. */
export function checkParameters(route: Route): void {
  const unknown = Object.keys(route).find((key) => key !== "view" && !PARAMETERS.includes(key));
  if (unknown) throw new Error(`no parameter is named "${unknown}"; there are ${PARAMETERS.join(", ")}`);
}

/** A name as a route gives it back. A URL cannot hold a lone surrogate, and a name can. */
export const inUrl = (name: string) => name.replace(/\p{Cs}/gu, "\ufffd");

export function hrefOf({ view, ...fields }: Route): string {
  const query = new URLSearchParams(Object.entries(fields).filter(([, value]) => value)).toString();
  return `#${view}${query && `?${query.replaceAll("%3A", ":").replaceAll("%2C", ",")}`}`;
}

export function currentRoute(): Route {
  const [view, ...query] = location.hash.slice(1).split("?");
  const fields = Object.fromEntries(new URLSearchParams(query.join("?")));
  return { ...fields, view: view === "sessions" || view === "session" ? view : "overview" };
}
