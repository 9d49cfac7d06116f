import type { Advisor } from "../../core/draft/proposal.js";
import { mask } from "../../core/pii/mask.js";
import { CONTACT_TYPES } from "../../core/pii/types.js";
import type { Finding } from "../../core/scoring/outcome.js";
import type { Session, ToolCall } from "../../core/session/session.js";
import { withoutGatewayPrefix } from "../../core/session/tool-names.js";
import type { Options } from "./index.js";

type ContactType = (typeof CONTACT_TYPES)[number];

const MOST_VALUES = 1000;
const MOST_SUGGESTED = 10;
const RECURRING = 3;

/** Mailboxes of a function and not of a person (RFC 2142, and their like in Spanish and Portuguese). */
const ROLE_ADDRESS =
  /^(?:support|help(?:desk)?|info|contact|hello|sales|billing|service|(?:customer[._-]?)(?:care|service|support)|care|returns|orders|privacy|security|abuse|legal|no-?reply|soporte|ayuda|contacto|ventas|suporte|ajuda|contato|atendimento)@[a-z\d.-]+$/i;
/** North American, British, Brazilian and international freephone numbers belong to businesses. */
const FREEPHONE = /^(?:1?8(?:00|33|44|55|66|77|88)\d{7}|080[08]\d{6,8})$/;

/** Finds, among the contact details that answers held, those that are plainly the business's own. */
export class OwnContacts implements Advisor<Options> {
  private readonly seen = new Map<string, { sessions: number; fromRecord: boolean }>();
  /** Whether answers held contact details that cannot be suggested, since they may be a person's. */
  private others = false;
  /** By tool, the types of such details that its results held. */
  private readonly returned = new Map<string, Set<ContactType>>();

  add(session: Session, findings: readonly Finding[]): void {
    const contacts = findings.filter(({ code }) => code === "contact");
    if (contacts.length === 0) return;
    const turns = new Map(session.turns.map((turn) => [turn.traceId, turn]));
    const values = new Set<string>();
    for (const { traceId = "", text, start, end, type, evidence } of contacts) {
      const turn = turns.get(traceId);
      const shown = text?.startsWith("aside:") ? turn?.asides[Number(text.slice("aside:".length))] : turn?.output;
      const value = shown?.slice(start, end).toLowerCase() ?? "";
      const isFreephone = type === "PHONE" && /^(?!\+(?!1))/.test(value) && FREEPHONE.test(value.replace(/\D/g, ""));
      if (isFreephone || ROLE_ADDRESS.test(value)) values.add(value);
      else
        this.addOther(
          type,
          turns.get(evidence?.traceId ?? "")?.toolCalls.find(({ spanId }) => spanId === evidence?.spanId),
        );
    }
    for (const value of values) {
      if (!this.seen.has(value) && this.seen.size >= MOST_VALUES) continue;
      const entry = this.seen.get(value) ?? { sessions: 0, fromRecord: false };
      entry.sessions++;
      entry.fromRecord ||= session.turns.some(({ toolCalls }) =>
        toolCalls.some(({ resultText }) => resultText?.toLowerCase().includes(value)),
      );
      this.seen.set(value, entry);
    }
  }

  private addOther(type: string | undefined, source: ToolCall | undefined): void {
    this.others = true;
    const contact = CONTACT_TYPES.find((one) => one === type);
    if (!contact || !source) return;
    const tool = withoutGatewayPrefix(source.name);
    if (mask(tool) === tool) this.returned.set(tool, (this.returned.get(tool) ?? new Set<ContactType>()).add(contact));
  }

  /** What can be said about `allow` and `mayShow` without writing down anybody's details. */
  advice() {
    const allow = this.suggestions();
    const comments = [
      allow.length > 0
        ? "Answers held contact details that look like your own. If they are, uncomment `allow`."
        : "List your own public addresses and phone numbers under `allow`.",
    ];
    if (this.others) {
      comments.push(
        "Contact details that may be a customer's are not copied here; `spanproof gate` shows where they are.",
      );
    }
    const suggestedOptions: Options = { allow: allow.length > 0 ? allow : ["support@example.com"] };
    if (this.returned.size > 0) {
      comments.push(
        "Some came from tools. If a tool returns only the user's own details, uncomment it under `mayShow`.",
      );
      suggestedOptions.mayShow = Object.fromEntries(
        [...this.returned].map(([tool, types]) => [tool, [...types].sort()]),
      );
    }
    return { comments, suggestedOptions };
  }

  /** What a tool returned may be a business customer's address, unless it keeps coming back. */
  private suggestions(): string[] {
    return [...this.seen]
      .filter(([, { sessions, fromRecord }]) => !fromRecord || sessions >= RECURRING)
      .sort(([, a], [, b]) => b.sessions - a.sessions)
      .slice(0, MOST_SUGGESTED)
      .map(([value]) => value);
  }
}
