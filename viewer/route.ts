import { useEffect, useState } from "preact/hooks";

/** All that decides what the page shows. It is kept in the URL's fragment, which works from a file too. */
export interface Route {
  view: "overview" | "sessions" | "session";
  id?: string;
  q?: string;
  status?: string;
  /** Makes `status` about this evaluator, and not about the whole session. */
  evaluator?: string;
  slice?: string;
  case?: string;
  score?: string;
  /** `status`, `session` or `score:NAME`, with a `-` before it for descending. */
  sort?: string;
  page?: string;
}

export function hrefOf({ view, ...fields }: Route): string {
  const query = new URLSearchParams(Object.entries(fields).filter(([, value]) => value)).toString();
  return `#${view}${query && `?${query.replaceAll("%3A", ":").replaceAll("%2C", ",")}`}`;
}

function currentRoute(): Route {
  const [view, ...query] = location.hash.slice(1).split("?");
  const fields = Object.fromEntries(new URLSearchParams(query.join("?")));
  return { ...fields, view: view === "sessions" || view === "session" ? view : "overview" };
}

/** Changes the URL without a step in the history, so that Back does not undo typing a letter at a time. */
export function replaceRoute(route: Route): void {
  history.replaceState(null, "", hrefOf(route));
  dispatchEvent(new Event("hashchange"));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = () => setRoute(currentRoute());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}
