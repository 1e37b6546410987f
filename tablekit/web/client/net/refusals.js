// The page explains most refusals by itself. The server hears of them for the report of playtests.

/** Tell the server that someone tried what an element stands for, if that is refused. */
export function noteRefusal(room, element) {
  const refused = element?.closest("[data-refusal]");
  if (!refused) return;
  const move = refused.getAttribute("aria-label") ?? refused.textContent;
  room.connection.ask({ type: "tried", move, reason: refused.dataset.refusal });
}
