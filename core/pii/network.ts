import { matchAt } from "../text/regexp.js";
import { type Cue, rulesOut } from "./cues.js";
import type { PiiMatch } from "./types.js";

const IPV4 = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/;
/** "This host", loopback, private and link-local networks (RFC 1918, 3927) and netmasks point at nobody. */
const NOBODY = /^(?:0|10|127|255|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01]))\./;
const PUBLIC_RESOLVER = /^(?:8\.8\.(?:8\.8|4\.4)|1\.(?:1\.1|0\.0)\.1|9\.9\.9\.9)$/;
/** Releases such as 4.8.1.2 are far more common in text than the addresses that look like them. */
const LIKE_A_VERSION = /^(?:(?:\d|1[1-9])\.\d\.\d+|\d\.\d\d\.\d)\.\d\d?$|\.0$/;

export function isIpv4(written: string, cue: Cue | undefined): boolean {
  if (!IPV4.test(written) || NOBODY.test(written) || PUBLIC_RESOLVER.test(written)) return false;
  if (cue?.kind === "IP_ADDRESS" && cue.bound) return true;
  if (cue?.bound && (cue.kind === "PHONE" || cue.kind === "version")) return false;
  if (cue?.kind === "version" && /^1?\d\./.test(written)) return false;
  return !LIKE_A_VERSION.test(written) && !(rulesOut(cue) && /^\d+(?:\.\d{3})+$/.test(written));
}

/** The first colon of a token that has a second one, with what stands before it. */
const IPV6 = /:(?=[\da-fA-F]{0,4}:)(?<=(?<![A-Za-z\d])([\da-fA-F]{1,4}):)[\da-fA-F:]*/g;

function isIpv6(written: string): boolean {
  const halves = written.split("::");
  const groups = halves.filter(Boolean).flatMap((half) => half.split(":"));
  if (halves.length > 2 || groups.some((group) => group.length < 1 || group.length > 4)) return false;
  // Eight pairs are a key's fingerprint, and a short form counts only in the global unicast range of RFC 4291.
  if (/^f[cde]..:/i.test(written)) return false;
  if (halves.length === 1) return groups.length === 8 && groups.some((group) => group.length > 2);
  return groups.length >= 2 && groups.length < 8 && /^[23]...:.*[^:]$/.test(written);
}

export function findIpv6(text: string, found: PiiMatch[]): void {
  for (let match = IPV6.exec(text); match; match = IPV6.exec(text)) {
    if (match[0].length > 40 || (match[0].length < 14 && !match[0].includes("::"))) continue;
    const start = match.index - (match[1]?.length ?? 0);
    const written = text.slice(start, IPV6.lastIndex).replace(/(?<!:):$/, "");
    const glued = /[A-Za-z]/.test(text.charAt(start + written.length));
    if (!glued && isIpv6(written)) found.push({ type: "IP_ADDRESS", start, end: start + written.length });
  }
}

// Latin, Greek and Cyrillic letters. Scripts written without spaces would draw the sentence into the address.
const LETTER = String.raw`A-Za-z\d\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u052f`;
const LOCAL_PART = `(?<=([${LETTER}](?:[${LETTER}._%+-]|'(?=[A-Za-z])(?<=[A-Za-z]')){0,63})@)`;
const DOMAIN = String.raw`(?:[${LETTER}][${LETTER}-]{0,62}\.){1,8}[A-Za-z]{2,24}(?![A-Za-z\d])`;
const EMAIL = new RegExp(`@${LOCAL_PART}${DOMAIN}`, "y");
/** File names such as `logo@2x.png`, Git remotes, and senders that nobody reads. */
const NOT_A_MAILBOX = /@\dx\.[a-z]+$|^(?:git|no-?reply|do-?not-?reply)@|\.(?:png|jpe?g|gif|svg|webp|js|css|json)$/;
/** A command that takes `user@host`, with its flags and files. */
const REMOTE_LOGIN = /\b(?:ssh|scp|sftp|rsync|ssh-copy-id) (?:-\w+ (?:\d+ )?|\S*[./]\S* (?<![.,] ))*$/;
const ANYBODY =
  "(?:user(?:[._-]?name)?|name|e?-?mail(?:[._-]?address)?|address|example|sample|test|foo|bar|someone|somebody|me|recipient|sender|first[._]?(?:name)?[._]?last(?:name)?|usuario|nombre|nome|correo|ejemplo|exemplo)";
const ANYWHERE = "(?:example|ejemplo|exemplo|domain|dominio|e?mail|correo|company|empresa|test|host|server)";
/** An address that asks to be replaced, by either half. One with a person's name at `example.com` may be test data. */
const PLACEHOLDER = new RegExp(
  String.raw`^(?:you|your[\w.-]*|(?:my|tu|su|seu|sua)[._-]?${ANYBODY})@|@(?:your|my|tu|su|seu|sua)-?${ANYWHERE}\.|^${ANYBODY}@${ANYWHERE}\.`,
  "i",
);
const SPELLED_OUT =
  /(?<![\w.+-])[\w.+-]{1,64} ?[[(]at[\])] ?[\w-]{1,63}(?:(?:\.| ?[[(]dot[\])] ?)[A-Za-z]{2,63}){1,4}/g;

export function findEmails(text: string, found: PiiMatch[]): void {
  for (let at = text.indexOf("@"); at >= 0; at = text.indexOf("@", at + 1)) {
    const local = matchAt(EMAIL, text, at)?.[1];
    if (local === undefined) continue;
    const start = at - local.length;
    const before = text.slice(Math.max(0, start - 200), start);
    const hidden = /[A-Za-z\d][*•]+$/.test(before.slice(-16)) && local.length <= 2;
    const inUrl = /:\/\/(?:[^\s/:@"]*:[^\s/"]*)?$/.test(before);
    const address = text.slice(start, EMAIL.lastIndex);
    if (hidden || inUrl || REMOTE_LOGIN.test(before) || NOT_A_MAILBOX.test(address) || PLACEHOLDER.test(address))
      continue;
    found.push({ type: "EMAIL", start, end: EMAIL.lastIndex });
  }
  if (!text.includes("[at]") && !text.includes("(at)")) return;
  for (const { 0: address, index } of text.matchAll(SPELLED_OUT)) {
    found.push({ type: "EMAIL", start: index, end: index + address.length });
  }
}
