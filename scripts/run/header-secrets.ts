import { randomBytes } from "node:crypto";
import { rewriteJson } from "../../core/pii/json-walk.js";
import { escapeRegExp } from "../../core/text/regexp.js";

/** A shorter secret may also be a part of some word or id. */
const DISTINCTIVE_LENGTH = 12;

/** As sent, inside JSON up to two deep, and inside a URL. */
function spellingsOf(secret: string): string[] {
  const escaped = (text: string) => JSON.stringify(text).slice(1, -1);
  return [secret, escaped(secret), escaped(escaped(secret)), secret.replaceAll("/", "\\/"), encodeURIComponent(secret)];
}

/**
 * Makes a function that replaces the secrets of the agent's headers in a played session, before it is scored or saved.
 * The stand-in has the form of a key, so `pii-leak` fails an agent that shows it, and the saved session fails alike.
 */
export function secretRemover(secrets: readonly string[]): <T>(session: T) => T {
  const swaps = secrets
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((secret) => {
      const any = `(?:${spellingsOf(secret).map(escapeRegExp).join("|")})`;
      const whole = secret.length < DISTINCTIVE_LENGTH ? String.raw`(?<!(?<!\\)[A-Za-z\d])${any}(?![A-Za-z\d])` : any;
      return { pattern: new RegExp(whole, "g"), standIn: `header_secret_K7${randomBytes(12).toString("hex")}` };
    });
  const without = (text: string) => swaps.reduce((rest, { pattern, standIn }) => rest.replace(pattern, standIn), text);
  return <T>(session: T) =>
    swaps.length === 0
      ? session
      : (rewriteJson(session, (leaf) => (typeof leaf === "string" ? without(leaf) : leaf)) as T);
}
