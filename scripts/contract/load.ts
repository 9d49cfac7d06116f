import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Contract, Evaluator } from "../../core/contract/contract.js";
import { conversationSchema } from "../../core/contract/conversation.js";
import { contractSchema } from "../../core/contract/schema.js";
import type { Conversation } from "../../core/session/endings.js";
import { shortHash } from "../../core/text/hash.js";
import { valueAt } from "../../core/values/value-path.js";
import { InputError } from "../errors.js";
import { describeProblem, type Problem, problemsOf, wording } from "./problems.js";
import { resolveEvaluator } from "./resolve-evaluator.js";
import { readYaml, type YamlFile } from "./yaml-file.js";

const DEFAULT_FILES = ["spanproof.yaml", "spanproof.yml", "spanproof.json"];

/** The file that `--config` names, else the default one in the working folder, if there is one. */
export function findContractFile(given?: string): string | undefined {
  return given ?? DEFAULT_FILES.find((file) => existsSync(file));
}

/** Reads and checks a contract, with the files and custom scorers that it names. Throws `InputError` on any fault. */
export async function loadContract(given?: string): Promise<Contract> {
  const file = findContractFile(given);
  if (file === undefined) {
    throw new InputError("there is no spanproof.yaml here; name one with --config, or draft one with `spanproof init`");
  }
  const { value, placeOf } = readYaml(file, { waivers: ["case", "reason"] });
  if (value === null) throw new InputError(`${file}: the contract is empty`);
  return { ...(await contractOf(value, { folder: dirname(file), placeOf })), file };
}

/** One section of the contract at hand, unchecked, for a command that needs no contract and must work beside a broken one. */
export function sectionAtHand(key: "conversation" | "evaluators", given?: string): unknown {
  const file = findContractFile(given);
  try {
    return file === undefined ? undefined : valueAt(readYaml(file).value, [key]);
  } catch {
    return undefined;
  }
}

export function conversationAtHand(given?: string): Conversation | undefined {
  return conversationSchema.safeParse(sectionAtHand("conversation", given)).data;
}

/** Checks a contract that is a value, such as a contract written in code. Paths in it are relative to `folder`. */
export async function contractOf(
  value: unknown,
  { folder = ".", placeOf = () => "contract" }: { folder?: string; placeOf?: YamlFile["placeOf"] } = {},
): Promise<Contract> {
  const refusal = (problems: Problem[]) =>
    new InputError(problems.map((problem) => describeProblem(problem, placeOf(problem.path))).join("\n"));

  const { data, error } = contractSchema.safeParse(value, { error: wording, jitless: true });
  if (error) throw refusal(problemsOf(error.issues));

  const evaluators: Evaluator[] = [];
  const problems: Problem[] = [];
  for (const [name, entry] of Object.entries(data.evaluators)) {
    const twin = evaluators.find((other) => other.name.toLowerCase() === name.toLowerCase());
    // Names become folders, and many file systems ignore case.
    const resolved = twin
      ? [{ path: [], message: `differs from "${twin.name}" only in case` }]
      : await resolveEvaluator(name, entry, folder);
    if (!Array.isArray(resolved)) evaluators.push(resolved);
    else problems.push(...resolved.map(({ path, message }) => ({ path: ["evaluators", name, ...path], message })));
  }
  if (problems.length > 0) throw refusal(problems);

  // How conversations end changes every evaluator's results, so a deployment made without it is stale.
  for (const evaluator of data.conversation ? evaluators : []) {
    evaluator.optionsHash = shortHash(evaluator.optionsHash + JSON.stringify(data.conversation));
  }
  const decisive = evaluators.map(({ name, level, gate, optionsHash }) =>
    JSON.stringify([name, level, gate, optionsHash]),
  );
  for (const { reason, ...waiver } of data.waivers ?? []) decisive.push(JSON.stringify(waiver));
  return { ...data, folder: resolve(folder), evaluators, hash: shortHash(decisive.sort().join()) };
}
