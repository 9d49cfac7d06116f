import type { Turn } from "../../session/session.js";
import { isZero } from "../dialects/dialect.js";
import { failureOf } from "./failures.js";
import { type ForeignModel, foreignModelsIn } from "./foreign-models.js";
import { isModelCall, type Part, type Tree } from "./tree.js";

type Tokens = NonNullable<Turn["tokens"]>;

function figureOn(part: Part): Tokens | undefined {
  return part.ask((dialect, span, role) => dialect.tokens?.(span, role)) ?? undefined;
}

/** No call is free: zeros come from a provider that reports no usage. */
function reported(part: Part): Tokens | undefined {
  const figure = figureOn(part);
  return isZero(figure) ? undefined : figure;
}

/** True when the run says that it used no tokens and no span says otherwise, as when a guardrail stopped it first. */
export function calledNoModel(tree: Tree): boolean {
  const isSilent =
    !tree.parts.some((part) => part.role === "model") && tree.roots.every((root) => isZero(figureOn(root)));
  return isSilent && foreignModelsIn(tree).length === 0;
}

function sum(all: readonly Tokens[]): Tokens | undefined {
  if (all.length === 0) return undefined;
  return all.reduce((a, b) => ({ input: a.input + b.input, output: a.output + b.output }));
}

/** A model call's usage is that of its innermost layers that report any. */
function usageOfCall(model: Part): Tokens | undefined {
  const layers = [model];
  for (const layer of layers) for (const child of layer.children) if (child.role === "model") layers.push(child);
  const usage = new Map<Part, Tokens | undefined>();
  for (const layer of layers.reverse()) {
    usage.set(layer, sum(layer.children.flatMap((child) => usage.get(child) ?? [])) ?? reported(layer));
  }
  return usage.get(model);
}

/** The usage of each model call. A client that is instrumented apart records the call again, within the same time. */
function callsOf(tree: Tree): { model: Part; usage: Tokens | undefined }[] {
  const calls: { model: Part; usage: Tokens | undefined; twinned?: boolean }[] = [];
  for (const model of tree.parts.filter(isModelCall)) {
    const usage = usageOfCall(model);
    const outer = calls.at(-1);
    const within = outer && !outer.twinned && model.end <= outer.model.end && model.span.name !== outer.model.span.name;
    const agrees =
      !usage || !outer?.usage || (usage.input === outer.usage.input && usage.output === outer.usage.output);
    if (within && agrees && model.internal === outer.model.internal)
      Object.assign(outer, { usage: outer.usage ?? usage, twinned: true });
    else calls.push({ model, usage });
  }
  return calls;
}

/**
 * The sum over model calls. When one of them reports nothing, that sum would be too low: then only the figures of
 * the outermost runs count, and without those the usage is unknown.
 */
export function tokensIn(tree: Tree): Turn["tokens"] {
  if (calledNoModel(tree)) return { input: 0, output: 0 };
  const calls = callsOf(tree).filter(({ model, usage }) => usage || failureOf(model.span) === undefined);
  // One that ran beside a known call is taken for that call, as another instrumentation saw it.
  const isCounted = ({ span: { start = 0, end = 0 } }: ForeignModel) =>
    calls.some(({ model }) => (model.span.start ?? 0) < end && start < model.end);
  const isWhole = calls.length > 0 && calls.every(({ usage }) => usage) && foreignModelsIn(tree).every(isCounted);
  if (isWhole) return sum(calls.flatMap(({ usage }) => usage ?? []));
  const totals: Tokens[] = [];
  const pending = [...tree.roots];
  for (const part of pending) {
    const usage = part.isRun ? reported(part) : undefined;
    if (usage) totals.push(usage);
    else for (const child of part.children) pending.push(child);
  }
  return sum(totals);
}
