import { Document, isScalar, parse, visit } from "yaml";
import type { Conversation } from "../../core/session/endings.js";
import type { Proposed } from "./proposals.js";

const WIDTH = 120;
/** A collection stays on one line up to this length, as JSON. */
const SHORT = 88;

/** YAML in block style, with short collections inline. The library quotes whatever would not read back as text. */
function yamlOf(value: unknown, blockDepth: number): string[] {
  const document = new Document(value, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Collection(_, node, path) {
      // A path holds the document, and then a collection and a pair for each level.
      if (path.length < 2 * blockDepth) return undefined;
      const isWords = node.items.every(isScalar);
      node.flow = isWords || JSON.stringify(node).length <= SHORT;
      return node.flow ? visit.SKIP : undefined;
    },
  });
  const text = document.toString({
    lineWidth: 0,
    flowCollectionPadding: false,
    blockQuote: false,
    doubleQuotedAsJSON: true,
    singleQuote: false,
  });
  return text.trimEnd().split("\n");
}

function comment(paragraph: string): string[] {
  const lines = paragraph.match(new RegExp(`\\S.{0,${WIDTH - 6}}(?=\\s|$)`, "g")) ?? [];
  return lines.map((line) => `# ${line}`);
}

const commentedOut = (lines: string[]) => lines.map((line) => `# ${line}`);
const indented = (lines: string[]) => lines.map((line) => `  ${line}`);

function section({ name, scorer, options, gate, comments, suggestedOptions, off }: Proposed): string[] {
  // Each tool or rule gets a line of its own.
  const isListing = options !== undefined && ("tools" in options || "rules" in options);
  const body = [...yamlOf({ scorer, gate }, 1), ...(options ? yamlOf({ options }, isListing ? 3 : 1) : [])];
  const entry = [`${name}:`, ...indented(body)];
  const above = [...comments, ...(off === undefined ? [] : [`Switched off: ${off}.`])].flatMap(comment);
  const below = suggestedOptions ? indented(commentedOut(yamlOf({ options: suggestedOptions }, 1))) : [];
  return indented([...above, ...(off === undefined ? entry : commentedOut(entry)), ...below]);
}

interface Contents {
  proposals: readonly Proposed[];
  conversation?: Conversation;
}

function conversationLines(conversation: Conversation | undefined): string[] {
  if (!conversation) return [];
  const why =
    "Many sessions ended without an answer after one of these signs from the user, or after a call of one of these " +
    "tools. Delete any that is not a proper way to end: such a turn is then an error.";
  const answers = conversation.answersWith
    ? " The arguments of a tool under answersWith are checked as the answer."
    : "";
  return [...comment(why + answers), ...yamlOf({ conversation }, 2), ""];
}

const ONLINE = [
  "# Deployed to AWS, a tenth of the sessions is scored, and each result is billed. This scores every session in one",
  "# evaluation, for about $1.50 per 1,000 sessions however many evaluators there are.",
  "# online:",
  "#   combined: true",
];

/** The contract as commented YAML. `origin` says where it came from, and `schemaPath` gives editors its schema. */
export function contractText({ proposals, conversation }: Contents, origin: string, schemaPath?: string): string {
  const header = [
    ...(schemaPath ? [`# yaml-language-server: $schema=${schemaPath}`] : []),
    ...comment(`${origin} It is yours now: edit it and commit it.`),
    "#",
    "#   spanproof gate SESSIONS        checks sessions against it",
    "#   spanproof selftest SESSIONS    plants faults to prove that it can fail",
    "#",
    ...comment(
      "Unless an evaluator's `gate` says otherwise, every result must pass, none may be an error, and at least one " +
        "must be scored. `minScored: 0` lets a run pass that gives the evaluator nothing to check.",
    ),
  ];
  const sections = proposals.map((proposal) => section(proposal).join("\n"));
  return [
    ...header,
    "",
    ...conversationLines(conversation),
    "evaluators:",
    sections.join("\n\n"),
    "",
    ...ONLINE,
    "",
  ].join("\n");
}

/** What reading the written contract gives. */
export function contractValue(contents: Contents): unknown {
  return parse(contractText(contents, ""), { merge: true });
}
