import { useLayoutEffect, useState } from "preact/hooks";
import { currentRoute, hrefOf, type Route } from "./route.js";

/** What Back must bring back of an entry in the history, beyond its URL. */
interface Visit {
  /** What the reader unfolded, by name. */
  kept: Map<string, number | boolean>;
  /** The session that was open just before. */
  from?: string;
  left?: { y: number; sheetY: number; link?: string | null };
}

const visits = new Map<unknown, Visit>();
let visit: Visit = { kept: new Map() };
let hasArrived = false;
let route = currentRoute();

const sheet = () => document.querySelector(".sheet");

/** Notes where the reader was, before the page changes, and turns to the history's current entry. */
function follow(): void {
  const { id: from } = route;
  route = currentRoute();
  if (visits.get(history.state) === visit) return;
  visit.left = { y: scrollY, sheetY: sheet()?.scrollTop ?? 0, link: document.activeElement?.getAttribute("href") };
  if (history.state === null) history.replaceState(Math.random(), "");
  // Within a session what was opened stays open, and what was closed may have to open.
  const opened = from !== undefined && from === route.id ? [...visit.kept].filter(([, value]) => value) : [];
  visit = visits.get(history.state) ?? { kept: new Map(opened), from };
  visits.set(history.state, visit);
  hasArrived = false;
}

export function useRoute(): Route {
  const [, show] = useState(() => {
    history.scrollRestoration = "manual";
    follow();
    return route;
  });
  useLayoutEffect(() => {
    const update = () => {
      follow();
      show(route);
    };
    addEventListener("popstate", update);
    return () => removeEventListener("popstate", update);
  }, []);
  return route;
}

/** A step that Back undoes. Going to the current route goes to its place again. */
export function goTo(next: Route): void {
  const href = hrefOf(next);
  history[href === location.hash ? "replaceState" : "pushState"](null, "", href);
  dispatchEvent(new Event("popstate"));
}

/** Changes the URL without a step in the history, so that Back does not undo typing a letter at a time. */
export function replaceRoute(next: Route): void {
  history.replaceState(history.state, "", hrefOf(next));
  dispatchEvent(new Event("popstate"));
}

/** State that belongs to the entry in the history. */
export function useKept<Value extends number | boolean>(name: string): [Value | undefined, (value: Value) => void] {
  const [, redraw] = useState({});
  const { kept } = visit;
  const keep = (value: Value) => {
    kept.set(name, value);
    redraw({});
  };
  return [kept.get(name) as Value | undefined, keep];
}

type Target = (from: string | undefined) => HTMLElement | null | undefined;

function arrive(target?: Target): void {
  const main = document.querySelector("main");
  if (visit.left) {
    const { y, sheetY, link } = visit.left;
    const followed = link ? main?.querySelector<HTMLElement>(`a[href="${CSS.escape(link)}"]`) : undefined;
    (followed ?? main)?.focus({ preventScroll: true });
    scrollTo(0, y);
    sheet()?.scrollTo(0, sheetY);
    return;
  }
  if (document.activeElement?.closest(".filters, thead")) return;
  const element = target?.(visit.from);
  scrollTo(0, 0);
  element?.scrollIntoView({ block: "center" });
  (element ?? main)?.focus({ preventScroll: true });
}

/** Once a view is drawn, moves the eye and the Tab key to where they were, or else to the target, or else to the top. */
export function useArrival(isDrawn: boolean, target?: Target): void {
  useLayoutEffect(() => {
    if (hasArrived || !isDrawn) return;
    hasArrived = true;
    arrive(target);
  });
}
