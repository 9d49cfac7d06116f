import { withoutGatewayPrefix } from "../session/tool-names.js";
import type { Observations } from "./observations.js";

const WRITE =
  /^(?:book|buy|cancel|change|charge|close|create|delete|exchange|issue|modify|pay|place|purchase|refund|remove|return|sell|send|submit|update)(?![a-z])/;

/** The tools whose names say that they change something. It is a guess, so it goes only into suggestions. */
export function likelyWrites({ tools }: Observations): string[] {
  return tools.map(({ name }) => name).filter((name) => WRITE.test(withoutGatewayPrefix(name)));
}
