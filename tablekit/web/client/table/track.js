// A track with markers on it: the game's own board, a winding row of spaces, or a lane each.

import { drawingUrl } from "./cards.js";
import { h } from "../dom.js";
import { clamp, placed, px } from "../layout/measures.js";

/** The pixels between spaces below which a marker is too small to be written on. */
const LEAST_LETTERED = 14;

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
  const centre = (number) => (isBoard ? onBoard(look.points[number], box) : winding(number, box));
  const step = isBoard ? Math.hypot(...centre(1).map((part, axis) => part - centre(0)[axis])) : box.step;
  const space = (text, number) => {
    const [x, y] = centre(number);
    return h("b.space", { style: { left: px(x), top: px(y) } }, text);
  };
  // A marker covers its space, so it repeats what is written there. Several on one space fan out.
  const marker = (each) => {
    const [x, y] = centre(at(each));
    const here = markers.filter((other) => at(other) === at(each));
    const off = (here.indexOf(each) - (here.length - 1) / 2) / Math.max(here.length - 1, 1);
    const shift = off * Math.max(step * 0.4, 8);
    const side = panels.find(({ colour }) => colour === each.colour);
    const style = { "--seat": each.colour, left: px(x + shift), top: px(y) };
    const shape = side?.partners ? side.team % 4 : 0;
    const text = each === here.at(-1) && step > LEAST_LETTERED && spaces[at(each)];
    return h("i.marker", { key: each.name, "data-shape": shape, style }, text);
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
