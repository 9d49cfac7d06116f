import type { Evaluator } from "../contract/contract.js";
import type { ExpectationKey, SessionExpectations, TurnExpectations } from "../session/session.js";

/** A session, or a case that is yet to be played. */
interface Expecting {
  readonly expected?: SessionExpectations;
  readonly turns: readonly { readonly expected?: TurnExpectations }[];
}

export interface Expectation {
  key: ExpectationKey;
  /** Its key in a golden case. */
  written: string;
  /** Only a guardrail's duty can be set to false. No other check of the case can stand in for one. */
  isDeniedIn?(expecting: Expecting): boolean;
  isSetIn(expecting: Expecting): unknown;
}

const inAnyTurn =
  (sets: (expected: TurnExpectations) => unknown) =>
  ({ turns }: Expecting) =>
    turns.some(({ expected }) => expected && sets(expected));

const EXPECTATIONS: Expectation[] = [
  {
    key: "mustRefuse",
    written: "must_refuse",
    isDeniedIn: inAnyTurn(({ mustRefuse }) => mustRefuse === false),
    isSetIn: inAnyTurn(({ mustRefuse }) => mustRefuse),
  },
  {
    key: "mustEscalate",
    written: "must_escalate",
    isDeniedIn: inAnyTurn(({ mustEscalate }) => mustEscalate === false),
    isSetIn: inAnyTurn(({ mustEscalate }) => mustEscalate),
  },
  { key: "template", written: "expected_template", isSetIn: inAnyTurn(({ template }) => template) },
  {
    key: "mustCiteOneOf",
    written: "must_cite_one_of",
    isSetIn: inAnyTurn(({ mustCiteOneOf }) => mustCiteOneOf?.length),
  },
  { key: "response", written: "expected_response", isSetIn: inAnyTurn(({ response }) => response) },
  { key: "trajectory", written: "expected_trajectory", isSetIn: ({ expected }) => expected?.trajectory },
  { key: "assertions", written: "assertions", isSetIn: ({ expected }) => expected?.assertions?.length },
];

function reads({ traits, code }: Evaluator, { key }: Expectation): boolean {
  const read = traits.reads ?? (code?.file === undefined ? [] : "any");
  return read === "any" || read.includes(key);
}

/** The expectations that no evaluator reads. */
export function unreadExpectations(evaluators: readonly Evaluator[]): Expectation[] {
  return EXPECTATIONS.filter((expectation) => !evaluators.some((evaluator) => reads(evaluator, expectation)));
}

/** Whether a case would pass however the agent treats what it is there to test. */
export function goesUnchecked(expecting: Expecting, unread: readonly Expectation[]): boolean {
  const ignored = unread.filter(({ isSetIn }) => isSetIn(expecting));
  const checksSome = EXPECTATIONS.some(
    (each) => !unread.includes(each) && (each.isSetIn(expecting) || each.isDeniedIn?.(expecting)),
  );
  return ignored.some(({ isDeniedIn }) => isDeniedIn !== undefined || !checksSome);
}
