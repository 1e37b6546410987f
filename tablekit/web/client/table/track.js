// A track with markers on it: the game's own board, a winding row of spaces, or a lane each.

import { drawingUrl } from "./cards.js";
import { h } from "../dom.js";
import { clamp, placed, px } from "../layout/measures.js";

export function track(box, { panels }) {
  const {
    track: { label, spaces, markers },
    look,
  } = box.piece;
  const at = ({ position }) => clamp(0, position, spaces.length);
  const said = (marker) =>
    at(marker) < spaces.length
      ? `${marker.name}: ${at(marker)} of ${spaces.length}, ${label} ${spaces[at(marker)]}`
      : `${marker.name}: at the end`;
  const lane = (marker) =>
    h(
      "p.lane",
      { style: { "--seat": marker.colour, "--run": at(marker) / spaces.length } },
      h("span", {}, marker.name),
      h("i", {}),
      h("b", {}, `${at(marker)}/${spaces.length}`),
    );
  const isBoard = box.kind === "board";
  const step = isBoard ? Math.sqrt((box.width * box.height) / (spaces.length + 1)) * 0.8 : box.step;
  const centre = (number) => (isBoard ? onBoard(look.points[number], box) : winding(number, box));
  const space = (text, number) => {
    const [x, y] = centre(number);
    const isTaken = markers.some((marker) => at(marker) === number);
    return h("b.space", { class: { taken: isTaken }, style: { left: px(x), top: px(y) } }, text);
  };
  // Markers stand at the corners of a space, so that what is written on it can still be read.
  const marker = (each, number) => {
    const [x, y] = centre(at(each));
    const angle = Math.PI * (1.25 + (2 * number) / Math.max(markers.length, 2));
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)].map((part) => part * step * 0.45);
    const side = panels.find(({ colour }) => colour === each.colour);
    const style = { "--seat": each.colour, left: px(x + dx), top: px(y + dy) };
    return h("i.marker", {
      key: each.name,
      "data-shape": side?.partners ? side.team % 4 : 0,
      style,
    });
  };
  return h(
    "div.track",
    {
      key: `track ${label}`,
      role: "img",
      "aria-label": markers.map(said).join(". "),
      style: { ...placed(box), "--step": step && px(step) },
    },
    isBoard && h("img.backdrop", { src: drawingUrl(look.backdrop), alt: "" }),
    box.kind === "spaces" && [...spaces, "🏁"].map(space),
    markers.map(box.kind === "lanes" ? lane : marker),
  );
}

const onBoard = ([x, y], { width, height }) => [x * width, y * height];

function winding(number, { across, step }) {
  const [row, along] = [Math.floor(number / across), number % across];
  return [((row % 2 ? across - 1 - along : along) + 0.5) * step, (row + 0.5) * step];
}
