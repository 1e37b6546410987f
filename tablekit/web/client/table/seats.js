// The players: a name plate each.

import { alone, h, pressable } from "../dom.js";
import { placed } from "../layout/measures.js";
import { handOf } from "../layout/pieces.js";

const TEAM_SHAPES = 4;

/** A player's initial. Teams have a shape each, as well as a colour. */
export function token({ name, colour, team, partners }) {
  const props = { "aria-hidden": "true", "data-shape": partners ? team % TEAM_SHAPES : 0 };
  return h("i.token", { ...props, style: { "--seat": colour } }, [...name][0]);
}

/** A name plate. A tap chooses the seat, if a move asks for one, and else shows all that it has. */
export function plate(box, { room, choices, panels, isFolded, openSeat }) {
  const { panel, badges } = box.piece;
  const { scene, match } = room.playback;
  const { bot, here } = room.table.seats[panel.seat] ?? {};
  const isOwn = panel.seat === scene.own?.seat;
  const hasWon = scene.over && match.result?.winners.includes(panel.seat);
  const isPartner =
    !isOwn && panel.team === scene.own?.team && panels.some((each) => each.team !== panel.team);
  const held = isFolded && !isOwn && handOf(panel)?.stacks[0].count;
  const note = (panel.out && "out") || (!bot && !here && "away") || (isPartner && "partner");
  const aside = note || (!panel.score && !held && (isOwn ? "you" : !panel.partners && panel.tag));
  const isLong = box.isNarrow && aside.length > 4;
  const unseen = [
    bot && "a bot",
    panel.partners && `with ${panel.partners}`,
    panel.tag,
    panel.to_act && "to play",
  ];
  const roles = [panel.side, ...badges.map(({ label }) => label)].filter(Boolean);
  const marks = hasWon ? [panel.side || "winner"] : roles;
  const target = choices.forSeat(panel.seat);
  return h(
    "header.plate",
    {
      ...pressable(),
      ...target,
      onclick: alone(target?.onclick ?? (() => openSeat(panel))),
      class: { narrow: box.isNarrow, plain: !(panel.score || held || aside), won: hasWon, ...target?.class },
      style: placed(box),
    },
    token(panel),
    h("h2", {}, panel.name),
    h(
      "p.standing",
      {},
      panel.score && h("b.score", {}, h("span.unseen", {}, "score "), panel.score),
      panel.score && !box.isNarrow && !held && scene.score_name && h("small", {}, scene.score_name),
      held > 0 && held < 20 && h("span.held", {}, held, h("span.unseen", {}, " cards")),
      aside && h("small", { class: { hung: panel.score || held || isLong } }, aside),
    ),
    h("span.unseen", {}, unseen.filter(Boolean).join(", ")),
    marks.length > 0 && h("span.badge", {}, marks.join(", ")),
  );
}
