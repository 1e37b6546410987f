// A track with markers on it.

import { h } from "./dom.js";

const MOST_SPACES = 72;

export function track({ label, spaces, markers }) {
  const at = ({ position }) => Math.max(0, Math.min(position, spaces.length));
  const said = (marker) =>
    at(marker) < spaces.length
      ? `${marker.name}: ${at(marker)} of ${spaces.length}, ${label} ${spaces[at(marker)]}`
      : `${marker.name}: at the end`;
  const style = (marker) => ({ "--seat": marker.colour });
  const lane = (marker) =>
    h(
      "p.lane",
      { style: style(marker) },
      said(marker),
      h("progress", { max: spaces.length, value: at(marker) }),
    );
  const counter = (marker) =>
    h("i.marker", { key: marker.name, "data-slide": label + marker.name, style: style(marker) });
  const space = (text, number) => {
    const here = markers.filter((marker) => at(marker) === number);
    return h("span.space", { class: { taken: here.length } }, here.map(counter), h("b", {}, text));
  };
  const board = () => [
    h("div.spaces", {}, [...spaces, "🏁"].map(space)),
    h(
      "p.legend",
      {},
      markers.map((each) =>
        h("span", { style: style(each) }, h("b", {}, `${each.name}: `), at(each)),
      ),
    ),
  ];
  return h(
    "div.track",
    { key: label, role: "img", "aria-label": markers.map(said).join(". ") },
    spaces.length > MOST_SPACES ? markers.map(lane) : board(),
  );
}
