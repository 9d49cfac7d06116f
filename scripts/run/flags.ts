import { type Command, InvalidArgumentError } from "commander";
import { addGateFlags, type GateFlags } from "../gate/flags.js";
import { wholeNumber } from "../number-flag.js";

export interface RunFlags extends GateFlags {
  locale?: string[];
  repeat: number;
  concurrency?: number;
  save?: string;
  otlp?: URL;
  traceUrl?: string;
  verbose?: boolean;
}

function webUrl(text: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  throw new InvalidArgumentError("It must be an http or https URL.");
}

function linkTemplate(text: string): string {
  webUrl(text);
  if (text.includes("{traceId}")) return text;
  throw new InvalidArgumentError("It must hold {traceId}.");
}

const addLocales = (text: string, earlier: string[] = []) => earlier.concat(text.split(/\s*,\s*/));

export function addRunFlags(command: Command): Command {
  command
    .option("--locale <locales>", "play only the cases in these locales (comma-separated)", addLocales)
    .option("--repeat <n>", "play each case this many times", wholeNumber(1, 1000), 1)
    .option("--concurrency <n>", "cases at once (default: agent.concurrency)", wholeNumber(1, 256))
    .option("--save <dir>", "where the sessions go (default: a new folder in .spanproof/runs)")
    .option("--otlp <url>", "export spans and scores, without text, to this OTLP/HTTP collector", webUrl)
    .option("--trace-url <template>", "how the report links a trace: a URL with {traceId}", linkTemplate)
    .option("--verbose", "show what the agent logs");
  return addGateFlags(command);
}
