// Anthropic's models cache a prompt only up to the messages that are marked for it.
export const cacheMark = { type: "ephemeral" };

/** The system message outlasts a move of the history window. The newest turn holds the time, and never recurs. */
export function endsCachedPrefix(index: number, messageCount: number): boolean {
  return index === 0 || index === messageCount - 2;
}
