import { awsNameOf, metricNamespaceOf, resultsLogGroupOf } from "../../core/contract/aws-names.js";
import type { Contract, Evaluator } from "../../core/contract/contract.js";
import { COMBINED, isOnline } from "../../core/contract/online.js";
import { leakChecksIn } from "../../lambdas/pii-leak/hide.js";
import type { WatchedMeasures } from "../../lambdas/runtime/measures.js";
import { stampOf } from "./stamp.js";

/** The source that each bundle starts from. */

export type Coded = Evaluator & Required<Pick<Evaluator, "code">>;

interface Place {
  contract: Contract;
  stage: string | undefined;
}

/** The file beside the combined function's handler that its thread runs. */
export const SCORERS_FILE = "scorers.mjs";

const literal = JSON.stringify;
const PLAIN_IMPORT = 'import { onPlainCopies } from "./core/scoring/plain.ts";';

/** A built-in scorer enters at `score.ts`, which leaves its option schema, and zod with it, out of the bundle. */
const moduleOf = ({ code }: Coded) => literal(code.file ?? `./lambdas/${code.definition.id}/score.ts`);

/** The expression that makes an evaluator's check from its module. */
function checkOf({ code }: Coded, module: string): string {
  const settings = `JSON.parse(${literal(literal(code.settings))})`;
  return code.file ? `onPlainCopies(${module}.default.create(${settings}))` : `${module}.create(${settings})`;
}

/** Declares `hide`. Any evaluator may quote what another protects, and only then does a bundle need the code for it. */
function hideOf({ evaluators }: Contract): string {
  const protects = leakChecksIn(evaluators).flatMap(({ protect }) =>
    Object.keys(protect).length > 0 ? [protect] : [],
  );
  if (protects.length === 0) return "const hide = undefined;";
  return `import { hiderOf } from "./lambdas/pii-leak/hide.ts"; const hide = hiderOf(${literal(protects)});`;
}

function watchedOf(evaluator: Evaluator, { contract, stage }: Place): WatchedMeasures | undefined {
  const measures = evaluator.traits.meanLimits?.map(({ measure }) => measure) ?? [];
  if (measures.length === 0 || !isOnline(evaluator)) return undefined;
  const awsName = awsNameOf(contract.name, stage, evaluator);
  return { namespace: metricNamespaceOf(contract.name, stage), awsName, measures };
}

export function evaluatorEntry(evaluator: Coded, place: Place): string {
  const watched = watchedOf(evaluator, place);
  return `
    import { createHandler } from "./lambdas/runtime/handler.ts";
    ${watched ? 'import { publishMeasures } from "./lambdas/runtime/measures.ts";' : ""}
    import * as scorer from ${moduleOf(evaluator)};
    ${PLAIN_IMPORT}
    ${hideOf(place.contract)}
    export const handler = createHandler({
      hide,
      createCheck: () => ${checkOf(evaluator, "scorer")},
      conversation: ${literal(place.contract.conversation)},
      levels: ${literal(evaluator.code.definition.levels)},
      optionsHash: ${literal(stampOf(evaluator))},
      ${watched ? `onOutcome: (event, outcome) => publishMeasures(${literal(watched)}, event, outcome),` : ""}
    });`;
}

export function combinedEntry(evaluators: readonly Coded[], place: Place): string {
  const { contract, stage } = place;
  const members = evaluators.map((evaluator) => ({
    awsName: awsNameOf(contract.name, stage, evaluator),
    level: evaluator.level,
    optionsHash: stampOf(evaluator),
    timeoutSeconds: evaluator.timeoutSeconds,
    watched: watchedOf(evaluator, place),
  }));
  return `
    import { createCombinedHandler } from "./lambdas/runtime/combined/handler.ts";
    export const handler = createCombinedHandler({
      script: new URL(${literal(SCORERS_FILE)}, import.meta.url),
      evaluators: ${literal(members)},
      logGroupName: ${literal(resultsLogGroupOf(contract.name, stage))},
      timeoutSeconds: ${COMBINED.timeoutSeconds},
    });`;
}

/** Each scorer is imported when its turn comes, so that one which fails to load takes no other with it. */
export function scorersEntry(evaluators: readonly Coded[], contract: Contract): string {
  const members = evaluators.map(
    (each) =>
      `{ level: ${literal(each.level)}, createCheck: async () => ${checkOf(each, `(await import(${moduleOf(each)}))`)} }`,
  );
  return `
    import { serveScorers } from "./lambdas/runtime/combined/worker.ts";
    ${PLAIN_IMPORT}
    ${hideOf(contract)}
    serveScorers({ evaluators: [${members.join(", ")}], conversation: ${literal(contract.conversation)}, hide });`;
}
