import type { OpenTurn } from "./open-turn.js";

/** The system messages of a transcript. A turn's prompt is all of them up to its last reply. */
export class Instructions {
  private text = "";
  private readonly lengths = new Map<OpenTurn, number>();

  add(message: string | undefined): void {
    if (message) this.text += this.text ? `\n${message}` : message;
  }

  applyTo(turn: OpenTurn): void {
    if (this.text) this.lengths.set(turn, this.text.length);
  }

  /** The prompts are slices of one text, so that a message in each turn is neither kept nor read once for every turn. */
  handOut(): void {
    let [addedAt, end] = [0, 0];
    for (const [turn, length] of this.lengths) {
      if (length > end) [addedAt, end] = [end && end + 1, length];
      turn.systemPrompt = this.text.slice(0, end);
      if (addedAt > 0) turn.systemPromptAddedAt = addedAt;
    }
  }
}
