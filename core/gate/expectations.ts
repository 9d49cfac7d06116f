import type { Evaluator } from "../contract/contract.js";
import type { SessionExpectations, TurnExpectations } from "../session/session.js";
import { isObject } from "../values/json.js";

/** A session, or a case that is yet to be played. */
interface Expecting {
  readonly expected?: SessionExpectations;
  readonly turns: readonly { readonly expected?: TurnExpectations }[];
}

export interface Expectation {
  key: string;
  /** The evaluator to add for it. */
  remedy: string;
  /** Only a guardrail's duty can be set to false. No other check of the case can stand in for one. */
  isDeniedIn?(expecting: Expecting): boolean;
  isSetIn(expecting: Expecting): unknown;
  isReadBy(evaluator: Evaluator): unknown;
}

const inAnyTurn =
  (sets: (expected: TurnExpectations) => unknown) =>
  ({ turns }: Expecting) =>
    turns.some(({ expected }) => expected && sets(expected));

const oneOf =
  (...scorers: string[]) =>
  ({ scorer }: Evaluator) =>
    scorers.includes(scorer);

const EXPECTATIONS: Expectation[] = [
  {
    key: "must_refuse",
    remedy: "refusal-match",
    isDeniedIn: inAnyTurn(({ mustRefuse }) => mustRefuse === false),
    isSetIn: inAnyTurn(({ mustRefuse }) => mustRefuse),
    isReadBy: oneOf("refusal-match"),
  },
  {
    key: "must_escalate",
    remedy: "escalation-match",
    isDeniedIn: inAnyTurn(({ mustEscalate }) => mustEscalate === false),
    isSetIn: inAnyTurn(({ mustEscalate }) => mustEscalate),
    isReadBy: oneOf("escalation-match"),
  },
  {
    key: "expected_template",
    remedy: "refusal-match",
    isSetIn: inAnyTurn(({ template }) => template),
    isReadBy: oneOf("refusal-match", "escalation-match"),
  },
  {
    key: "must_cite_one_of",
    remedy: "citation-coverage",
    isSetIn: inAnyTurn(({ mustCiteOneOf }) => mustCiteOneOf?.length),
    isReadBy: oneOf("citation-coverage", "retrieval-recall"),
  },
  {
    key: "expected_response",
    remedy: "response-match",
    isSetIn: inAnyTurn(({ response }) => response),
    // With rules of its own, response-match compares the response only if its option `expected` says so.
    isReadBy: ({ scorer, traits, code }) =>
      scorer === "response-match"
        ? traits.needsGroundTruth || (isObject(code?.settings) && code.settings.expected)
        : scorer === "Builtin.Correctness",
  },
  {
    key: "expected_trajectory",
    remedy: "trajectory-match",
    isSetIn: ({ expected }) => expected?.trajectory,
    // A list in its options takes the place of the case's.
    isReadBy: ({ scorer, traits }) =>
      scorer === "trajectory-match" ? traits.needsGroundTruth : scorer.startsWith("Builtin.Trajectory"),
  },
  {
    key: "assertions",
    remedy: "Builtin.GoalSuccessRate",
    isSetIn: ({ expected }) => expected?.assertions?.length,
    isReadBy: oneOf("Builtin.GoalSuccessRate"),
  },
];

/** The expectations that no evaluator reads. A custom or remote scorer may read any. */
export function unreadExpectations(evaluators: readonly Evaluator[]): Expectation[] {
  if (evaluators.some(({ scorer, code }) => code?.file !== undefined || scorer === "remote")) return [];
  return EXPECTATIONS.filter(({ isReadBy }) => !evaluators.some(isReadBy));
}

/** Whether a case would pass however the agent treats what it is there to test. */
export function goesUnchecked(expecting: Expecting, unread: readonly Expectation[]): boolean {
  const ignored = unread.filter(({ isSetIn }) => isSetIn(expecting));
  const checksSome = EXPECTATIONS.some(
    (each) => !unread.includes(each) && (each.isSetIn(expecting) || each.isDeniedIn?.(expecting)),
  );
  return ignored.some(({ isDeniedIn }) => isDeniedIn !== undefined || !checksSome);
}
