import { mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { TextDecoder } from "node:util";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { fileError } from "./errors.js";

/** UTF-8, or what a byte order mark says. Invalid bytes throw, so nothing is misread in silence. */
export function decoderFor(firstBytes: Uint8Array): TextDecoder {
  return new TextDecoder(getBOMEncoding(firstBytes) ?? "utf-8", { fatal: true });
}

export function readText(path: string): string {
  try {
    const bytes = readFileSync(path);
    return decoderFor(bytes).decode(bytes);
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Writes the whole file or leaves the old one, and makes its folder. */
export async function writeAtomically(path: string, content: string | Uint8Array): Promise<void> {
  const { default: write } = await import("write-file-atomic");
  try {
    mkdirSync(dirname(path), { recursive: true });
    await write(path, typeof content === "string" ? content : Buffer.from(content));
  } catch (error) {
    throw fileError(path, error);
  }
}
