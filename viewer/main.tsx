import "./styles/base.css";
import "./styles/parts.css";
import "./styles/overview.css";
import "./styles/card.css";
import "./styles/sessions.css";
import "./styles/session.css";
import "./styles/notes.css";
import { render } from "preact";
import type { Index } from "../scripts/reports/html/data.js";
import { VERDICT_WORDS } from "../scripts/reports/wording.js";
import { useRoute } from "./history.js";
import { useShortcuts } from "./hooks.js";
import { Overview } from "./overview.js";
import { grouped, Icon, Pill, toneOf } from "./parts.js";
import { hrefOf } from "./route.js";
import { useSelection } from "./select.js";
import { SessionPage } from "./session.js";
import { Sessions } from "./sessions.js";
import { readIndex } from "./store.js";
import { restoreTheme, switchTheme } from "./theme.js";

const root = document.documentElement;

function App({ index }: { index: Index }) {
  const route = useRoute();
  const { view } = route;
  const { name, verdict } = index.report;
  const selection = useSelection(index, route);
  useShortcuts();

  const View = { overview: Overview, sessions: Sessions, session: SessionPage }[view];
  return (
    <>
      <header class="top">
        <span class="brand">
          {name !== "spanproof" && (
            <>
              spanproof <span aria-hidden="true">/</span>{" "}
            </>
          )}
          <b>{name}</b>
        </span>
        <nav aria-label="Views">
          <a href="#overview" aria-current={view === "overview" ? "page" : undefined}>
            Overview
          </a>
          <a
            href={hrefOf({ ...route, view: "sessions", id: undefined, at: undefined })}
            aria-current={view === "overview" ? undefined : "page"}
          >
            Sessions <small>{grouped(index.sessions.length)}</small>
          </a>
        </nav>
        <Pill status={toneOf(verdict)}>{VERDICT_WORDS[verdict]}</Pill>
        <button type="button" class="button" aria-label="Switch between light and dark" onClick={switchTheme}>
          <Icon shape="theme" />
        </button>
      </header>
      <main tabIndex={-1}>
        <View index={index} route={route} selection={selection} />
      </main>
    </>
  );
}

restoreTheme();
// The text report stays hidden unless the page cannot start.
root.classList.add("scripted");
addEventListener("DOMContentLoaded", async () => {
  try {
    render(<App index={await readIndex()} />, document.getElementById("page") ?? document.body);
    document.getElementById("plain")?.remove();
  } finally {
    root.classList.remove("scripted");
  }
});
