import type { ASTNode } from "@marcbachmann/cel-js";

/** A value that an expression names, such as `booking.result.cabin`. */
export interface SelectedValue {
  /** The variable, then the fields. */
  keys: string[];
  /** Only its size is asked for. */
  sized: boolean;
}

function childrenOf(node: ASTNode): ASTNode[] {
  if (node.op === "value") return [];
  return [node.args].flat(2).filter((part): part is ASTNode => typeof part === "object");
}

export function nodesOf(node: ASTNode): ASTNode[] {
  return [node, ...childrenOf(node).flatMap(nodesOf)];
}

/** The keys of a node that only selects from a variable. */
function keysOf(node: ASTNode): string[] | undefined {
  if (node.op === "id") return [node.args];
  if (node.op !== "." && node.op !== ".?" && node.op !== "[]") return undefined;
  const [owner, key] = node.args;
  if (typeof key !== "string" && key.op !== "value") return undefined;
  return keysOf(owner)?.concat(typeof key === "string" ? key : String(key.args));
}

function sizedBy(node: ASTNode): ASTNode | undefined {
  if (node.op === "call" && node.args[0] === "size") return node.args[1][0];
  return node.op === "rcall" && node.args[0] === "size" ? node.args[1] : undefined;
}

/** Each value that is selected from these variables, once, in the order of the text. */
export function selectionsOf(root: ASTNode, variables: readonly string[]): SelectedValue[] {
  const within = (node: ASTNode): SelectedValue[] => {
    const measured = sizedBy(node);
    const keys = keysOf(measured ?? node);
    if (!keys) return childrenOf(node).flatMap(within);
    return variables.includes(keys[0] ?? "") ? [{ keys, sized: measured !== undefined }] : [];
  };
  return [...new Map(within(root).map((reading) => [JSON.stringify(reading), reading])).values()];
}
