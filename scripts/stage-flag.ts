import { InvalidArgumentError, Option } from "commander";

export function stageOption(): Option {
  return new Option("--stage <name>", "the stage given to CDK as -c stage=").argParser((stage) => {
    if (/^[A-Za-z0-9][\w-]{0,31}$/.test(stage)) return stage;
    throw new InvalidArgumentError("A stage holds up to 32 letters, digits, - and _.");
  });
}
