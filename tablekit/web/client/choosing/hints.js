// The Hint button, and the hint that the server sends once a bot has thought of it.

import { button, sentence } from "../dom.js";

/**
 * The hint for the decision on show, if one has been asked for.
 * @param {any} room
 * @returns {{turn: string, suggestion?: {move: string, words: string, spots: unknown[]}, refusal: string} | undefined}
 */
export function hintOf({ table: { hint }, playback }) {
  return hint && hint.turn === playback.match?.turn ? hint : undefined;
}

/** What stands in place of the prompt. @param {any} room */
export function hintText(room) {
  const hint = hintOf(room);
  if (hint?.refusal) return sentence(hint.refusal);
  return hint && `Hint: ${hint.suggestion?.words ?? "thinking…"}`;
}

/** It asks for a hint, and then follows it. @param {any} room */
export function hintButton(room) {
  const { turn } = room.playback.match;
  const { move } = hintOf(room)?.suggestion ?? {};
  if (move) return button("Do it", () => room.ask("move", { turn, move }), ".aside", { key: "do" });
  const ask = () => room.ask("hint", { turn });
  return room.table.hints && button("💡 Hint", ask, ".aside", { "aria-label": "Hint" });
}
