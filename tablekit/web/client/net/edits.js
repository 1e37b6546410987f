// The server sends each scene and a seat's controls as edits of the last. This makes them whole.

/** Turns one connection's `match` frames, in order, into whole ones. */
export class Decoder {
  #scene = null;
  #controls = null;

  whole(frame) {
    const moments = frame.moments.map(({ scene, ...rest }) => {
      if (scene) this.#scene = scene.reduce(edited, this.#scene);
      return { ...rest, scene: scene && this.#scene };
    });
    this.#controls = (frame.controls ?? []).reduce(edited, this.#controls);
    return { ...frame, moments, controls: this.#controls };
  }
}

/** A copy of a value with one edit made. What the edit leaves alone is shared. */
function edited(value, [[step, ...path], ...change]) {
  if (step !== undefined) {
    const copy = Array.isArray(value) ? [...value] : { ...value };
    copy[step] = edited(value[step], [path, ...change]);
    return copy;
  }
  if (change.length === 1) return change[0];
  const [start, count, items] = change;
  return [...value.slice(0, start), ...items, ...value.slice(start + count)];
}
