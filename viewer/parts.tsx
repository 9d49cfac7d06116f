import type { ComponentChildren } from "preact";
import { type Bands, bandOf } from "../core/contract/bands.js";
import type { EvaluatorSummary } from "../core/gate/report.js";
import type { Status } from "../scripts/reports/html/data.js";
import { showScore } from "../scripts/reports/wording.js";
import { useKept } from "./history.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being shown
const UNSEEN = /\r(?!\n)|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Users' text with its control characters spelled out, so that none hides or reorders what is around it. */
export function visible(text = ""): string {
  return text.replace(UNSEEN, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Sets quoted right-to-left text apart, or it would change places with the numbers and signs around it. */
export function inOrder(text: string): ComponentChildren {
  if (!RIGHT_TO_LEFT.test(text)) return text;
  return text
    .split(/("[^"\n]*")/)
    .map((piece, at) => (at % 2 === 1 && RIGHT_TO_LEFT.test(piece) ? <bdi key={at}>{piece}</bdi> : piece));
}

export const grouped = new Intl.NumberFormat("en").format;

export const STATUS_WORDS = {
  fail: "Failed",
  error: "Error",
  known: "Known",
  waived: "Waived",
  pass: "Passed",
  none: "Not scored",
};

export function toneOf(verdict: EvaluatorSummary["verdict"]): Status {
  return ({ pass: "pass", fail: "fail", incomplete: "error", "not-run": "none" } as const)[verdict];
}

const SHAPES = {
  pass: "M3.5 8.5l3 3 6-7",
  fail: "M4.5 4.5l7 7m0-7l-7 7",
  error: "M8 3.5v5.5m0 3.2v.1",
  known: "M8 2a6 6 0 100 12A6 6 0 008 2m0 3v3.3l2 1.2",
  waived: "M4.5 13V3.5h7l-2 2.5 2 2.5h-7",
  none: "M4.5 8h7",
  theme: "M8 2a6 6 0 100 12A6 6 0 008 2v12m2-11v10m2-8.5v7",
};

export function Icon({ shape }: { shape: keyof typeof SHAPES }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={SHAPES[shape]} />
    </svg>
  );
}

/** A status by shape as well as by colour. */
export function Dot({ status }: { status: Status }) {
  return (
    <span class={`dot ${status}`} role="img" aria-label={STATUS_WORDS[status]} title={STATUS_WORDS[status]}>
      <Icon shape={status} />
    </span>
  );
}

export function Pill({ status, children }: { status: Status; children?: ComponentChildren }) {
  return (
    <span class={`pill ${status}`}>
      <Icon shape={status} />
      {children ?? STATUS_WORDS[status]}
    </span>
  );
}

/** A failure is red whatever its band, and a pass takes its band's colour. */
export function Score({ status, value, bands }: { status: Status; value?: number | null; bands?: Bands }) {
  const shown = typeof value === "number" ? showScore(value) : undefined;
  if (status === "none")
    return (
      <span class="score none" title={STATUS_WORDS.none}>
        –
      </span>
    );
  if (status === "pass") {
    return (
      <span class={`score ${typeof value === "number" && bands ? bandOf(value, bands) : "green"}`}>
        {shown ?? "pass"}
      </span>
    );
  }
  return (
    <span class={`score wrong ${status}`} title={STATUS_WORDS[status]}>
      <Icon shape={status} />
      <span class="unseen">{status !== "error" && `${STATUS_WORDS[status].toLowerCase()}: `}</span>
      {status === "error" ? "error" : (shown ?? "fail")}
    </span>
  );
}

interface ListProps<Item> {
  /** Tells the list from others in the view, so that Back finds it unfolded. */
  name: string;
  items: readonly Item[];
  first?: number;
  show(item: Item, index: number): ComponentChildren;
}

const MORE = 200;

/** The first items, and a button for more, so that a list of thousands costs nothing until it is wanted. */
export function Some<Item>({ name, items, first = 10, show }: ListProps<Item>) {
  const [asked = 0, setShown] = useKept<number>(name);
  const shown = Math.max(first, asked);
  const left = items.length - shown;
  return (
    <>
      {items.slice(0, shown).map(show)}
      {left > 0 && (
        <button type="button" class="more" onClick={() => setShown(shown + MORE)}>
          Show {left > MORE ? `${MORE} of ` : ""}
          {grouped(left)} more
        </button>
      )}
    </>
  );
}

interface FoldProps {
  name: string;
  startsOpen: boolean;
  summary: ComponentChildren;
  children: ComponentChildren;
}

/** Its content is drawn only while it is open. */
export function Fold({ name, startsOpen, summary, children }: FoldProps) {
  const [open = startsOpen, setOpen] = useKept<boolean>(name);
  return (
    <details open={open} onToggle={({ currentTarget }) => currentTarget.open !== open && setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      {open && children}
    </details>
  );
}

export function Panel({ title, hint, children }: { title: string; hint?: string; children: ComponentChildren }) {
  return (
    <section class="panel">
      <h2>
        {title} {hint && <small>{hint}</small>}
      </h2>
      {children}
    </section>
  );
}

/** Places a share from 0 to 1 along a track. */
export const along = (share: number) => `${Math.max(0, Math.min(1, share)) * 100}%`;
