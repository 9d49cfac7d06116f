const { charCodeAt } = String.prototype;

/**
 * `text.charCodeAt(at)` for a loop over every character. V8 has many kinds of string, and once a call has met more than
 * four it looks the method up each time, which takes several times as long as the rest of such a loop.
 */
export const codeAt = (text: string, at: number): number => charCodeAt.call(text, at);
