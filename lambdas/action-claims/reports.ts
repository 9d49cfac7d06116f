import type { Exhibit } from "../../core/evidence/exhibits.js";
import { type Field, fieldsOf } from "../../core/evidence/fields.js";
import { mentionsIn } from "../../core/evidence/mentions.js";
import { timelineOf } from "../../core/evidence/timeline.js";
import { keysOf, nameOf } from "../../core/evidence/walk.js";
import { searchable, type Wanted, wantedText } from "../../core/evidence/wanted.js";
import type { Session } from "../../core/session/session.js";
import { wordsOfName } from "../../core/text/name-words.js";
import { memoByObject } from "../../core/values/memo.js";
import { countWhile } from "../../core/values/sorted.js";
import { ACTIONS, type Action } from "./actions.js";
import { ALREADY, isHedged } from "./grammar.js";
import { lexicon, wordsOf } from "./lexicon.js";

/** A place where a result, a document or a message says that an action has been done. */
export interface StateReport {
  readonly field: Field;
  readonly action: Action;
  /** It only names the deed, as `"type": "refund"` does in a list of transactions. */
  readonly isNoun: boolean;
  /** The sentence, in prose. */
  readonly passage?: string;
  /** Set for a flag that says that it has not been done, to the words of what: `"roaming_enabled": false`. */
  readonly denies?: readonly string[];
}

const UNSET = /^(?:false|0|no|none|null|n\/a|)$/i;
const NOT_YET = /(?:^| )(?:be|being|ser|non|no|un|não|not|never|pending)(?: yet)? $/;
const TELLS_KIND = /type|kind|status|state|decision|action(?!s)|event|tipo|estado|situacao/i;
/** States that follow from an action without sharing its word. */
const STATES = new Map([
  ["active", "enable"],
  ["activo", "enable"],
  ["ativo", "enable"],
  ["inactive", "disable"],
  ["confirmed", "book"],
  ["shipped", "send"],
  ["delivered", "send"],
  ["dispatched", "send"],
  ["settled", "pay"],
  ["done", "close"],
  ["solved", "close"],
  ["resolved", "close"],
]);

function reportsInName(field: Field): StateReport[] {
  const { verbs, nouns } = lexicon();
  const words = wordsOfName(nameOf(field) ?? "");
  const flag = field.value === false ? verbs.get(words.at(-1) ?? "") : undefined;
  if (flag?.form === "participle") return [{ field, action: flag.action, isNoun: false, denies: words.slice(0, -1) }];
  if (UNSET.test(String(field.value))) return [];
  const holder = field.parent?.key;
  return [...words, ...(typeof holder === "string" && words.length === 1 ? [holder] : [])].flatMap(
    (word): StateReport[] => {
      const verb = verbs.get(word);
      // Every record has an `updated_at`.
      if (verb?.action.isBroad && /^(?:change|create)$/.test(verb.action.id) && field.value !== true) return [];
      if (verb?.form === "participle") return [{ field, action: verb.action, isNoun: field.value !== true }];
      const action = /^(?:id|date|at|number|reference)$/.test(words.at(-1) ?? "") ? nouns.get(word) : undefined;
      return action ? [{ field, action, isNoun: true }] : [];
    },
  );
}

/** The user's "reset my password" is a request. */
const isRequest = (word: string, before = "") =>
  /^(?:re)?set$|^pag[oa]s?$/.test(word) && !/^(?:was|been|foi|foram|está)$/.test(before);

function reportsInPassage(field: Field, passage: string, isLabel: boolean): StateReport[] {
  const { verbs, nouns } = lexicon();
  const words = wordsOf(passage);
  return words.flatMap((word, at) => {
    const verb = verbs.get(word);
    const done = verb?.form === "participle" || verb?.form === "theirs" ? verb.action : undefined;
    const implied = STATES.has(word) ? ACTIONS.find(({ id }) => id === STATES.get(word)) : undefined;
    const named = isLabel ? (nouns.get(word) ?? (words.length === 1 ? verb?.action : undefined)) : undefined;
    if (!(done ?? implied ?? named) || (field.exhibit.kind === "user" && isRequest(word, words[at - 1]))) return [];
    const lead = `${words.slice(Math.max(0, at - 8), at).join(" ")} `;
    if (NOT_YET.test(lead) || isHedged(lead.replace(/(?:that|which|que) $|\bsays? /g, ""))) return [];
    const report = (action: Action | undefined, isNoun: boolean) =>
      action ? [{ field, action, isNoun, passage }] : [];
    return [...report(done, false), ...report(implied, true), ...report(named, true)];
  });
}

function reportsInValue(field: Field): StateReport[] {
  if (typeof field.value !== "string") return [];
  const isLabel = TELLS_KIND.test(nameOf(field) ?? "") && field.value.length < 40;
  return field.value.split(/(?<=[.!?])\s|\n/).flatMap((passage) => reportsInPassage(field, passage, isLabel));
}

const WENT_THROUGH =
  /^(?:complete|process|succe|approved|issued|posted|settled|sent|done|conclu|complet|aprobad|aprovad)(?!.*ing$)/i;

/** `"status": "completed"` reports the deed that the tool's name or an outer key names, as in `get_refund`. */
function reportsInStatus(field: Field): StateReport[] {
  if (!WENT_THROUGH.test(String(field.value)) || !TELLS_KIND.test(nameOf(field) ?? "")) return [];
  const names = wordsOfName([field.exhibit.call?.name, ...keysOf(field)].join(" "));
  return names.flatMap((word) => lexicon().nouns.get(word) ?? []).map((action) => ({ field, action, isNoun: true }));
}

const reportsIn = memoByObject((exhibit: Exhibit): readonly StateReport[] => {
  // A failure reports a state only when that is its cause: "order is already cancelled".
  if (exhibit.call?.error !== undefined && !ALREADY.test(exhibit.text.toLowerCase())) return [];
  const reports = fieldsOf(exhibit).flatMap((field) => [
    ...reportsInName(field),
    ...reportsInValue(field),
    ...reportsInStatus(field),
  ]);
  // A flag for the very thing says more than the status of the record that holds it.
  return reports.sort((a, b) => Number(!a.denies) - Number(!b.denies));
});

/** Whether a report is about this record: it is named beside the report, further out, or in the call that asked. */
function isAbout({ field, passage }: StateReport, wanted: Wanted): boolean {
  const names = (value: unknown) => typeof value !== "object" && wanted.isIn(searchable(String(value)));
  if (names(passage ?? "") || names(JSON.stringify(field.exhibit.call?.arguments))) return true;
  if (!field.parent) return field.exhibit.kind === "result" && names(field.value) && !/\d{2}/.test(passage ?? "");
  for (let holder: Field["parent"] = field.parent; holder; holder = holder.parent) {
    if (names(holder.key) || (!Array.isArray(holder.value) && Object.values(holder.value).some(names))) return true;
  }
  return false;
}

/** A claim is about something that was looked up lately, or about a record that it names. */
const RECENT = 100;

/** The reports of an action up to a turn, newest first, on the record if one is given. */
export function* reportsOf(
  session: Session,
  turnIndex: number,
  action: Action,
  record?: string,
): Generator<StateReport> {
  const timeline = timelineOf(session);
  const latestOf = (exhibits: readonly Exhibit[]) => {
    const end = countWhile(exhibits, ({ turn }) => timeline.indexOf(turn) <= turnIndex);
    return exhibits.slice(Math.max(0, end - RECENT), end).reverse();
  };
  const mentions = mentionsIn(session);
  const wanted = record === undefined ? undefined : wantedText(record);
  const naming = wanted ? mentions.holding(wanted) : [];
  for (const exhibit of new Set([...latestOf(mentions.exhibits), ...latestOf(naming)])) {
    // A system prompt speaks of cancelled orders in general.
    if (exhibit.kind === "system" && !record) continue;
    for (const report of reportsIn(exhibit)) {
      if (report.action === action && (!wanted || isAbout(report, wanted)) && !report.field.isEcho) yield report;
    }
  }
}
