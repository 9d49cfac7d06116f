import type { ToolCall } from "../session/session.js";

/** `3 turns`, `1 turn`. */
export function count(n: number, singular: string, plural = `${singular}s`): string {
  return `${n >= 1000 ? String(n).replace(/\B(?=(\d{3})+$)/g, ",") : n} ${n === 1 ? singular : plural}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 1000) / 10}%`;
}

/** Cuts to `limit` UTF-16 units, ellipsis included, without splitting a character. Mask first. */
export function cut(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** `get_quote (span 9f3c01ab…)`, as findings name a call. */
export function nameCall(call: ToolCall): string {
  return `${call.name} (span ${/^[0-9a-f]{16}$/.test(call.spanId) ? cut(call.spanId, 9) : call.spanId})`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
