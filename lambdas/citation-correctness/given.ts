import { contentOf } from "../../core/citations/content.js";
import { plainWordsOf, stemOf } from "../../core/citations/vocabulary.js";
import { latestPromptOf } from "../../core/evidence/exhibits.js";
import type { Turn } from "../../core/session/session.js";
import { memoByObject } from "../../core/values/memo.js";

/** For each stem of a growing system prompt, where the messages start that first have it. */
const firstUsesIn = memoByObject((turns: readonly Turn[]): Map<string, number> => {
  const firstUses = new Map<string, number>();
  let read = -1;
  for (const turn of turns) {
    const start = turn.systemPromptAddedAt ?? 0;
    if (!turn.systemPrompt || start <= read) continue;
    read = start;
    for (const stem of plainWordsOf(latestPromptOf(turn) ?? "").map(stemOf)) {
      if (!firstUses.has(stem)) firstUses.set(stem, start);
    }
  }
  return firstUses;
});

/** Tells whether the user's message or the system prompt of a turn has a word. */
export function givenWordsIn(turn: Turn, turns: readonly Turn[]): (stem: string) => boolean {
  const latest = [{ text: turn.input }, { text: latestPromptOf(turn) }];
  const addedAt = turn.systemPromptAddedAt;
  return (stem) =>
    latest.some((given) => contentOf(given).wording.has(stem)) ||
    (addedAt !== undefined && (firstUsesIn(turns).get(stem) ?? addedAt) < addedAt);
}
