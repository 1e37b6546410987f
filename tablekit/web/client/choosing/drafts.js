// Actions with too many moves to list, such as those with sets or text: the server is asked what
// may follow each pick.

export class Drafts {
  #turn = null;
  /** By action and values: the server's answer, null if it refused, or a promise until it comes. */
  #known = new Map();

  constructor(room) {
    this.room = room;
  }

  /** Whether an answer is still to come. */
  get isWaiting() {
    return [...this.#known.values()].some((each) => each instanceof Promise);
  }

  /** Wait for the answers that have been asked for. */
  settled() {
    return Promise.all(this.#known.values());
  }

  /** What may follow some picks, as a step of steps.js. It `isPending` until the server has said. */
  step(action, chosen) {
    const isItsOwn = ({ actions }) => actions.some(({ name }) => name === action.name);
    if (action.refusal || !chosen.every(isItsOwn)) return null;
    const values = chosen.flatMap(({ before = [], pick }) => [...before, pick.value]);
    const draft = this.#draft(action, values);
    if (draft instanceof Promise) {
      // Until then a set's other cards stay on offer, so that quick taps all count.
      const earlier = chosen.at(-1)?.isInSet && this.step(action, chosen.slice(0, -1));
      const wholes = earlier ? [{ moves: [], picks: picksOf(chosen), refusal: "one moment" }] : [];
      // Typed words stay in their field, in case they are refused.
      const text =
        chosen.at(-1)?.pick.kind === "text" && this.step(action, chosen.slice(0, -1)).text;
      return { offers: earlier?.offers ?? [], wholes, text, isPending: true };
    }
    if (!draft) return null;
    const isLast = draft.count && !draft.options.some(({ pick }) => pick.kind === "done");
    const isWhole = draft.move || (isLast && chosen.length > 0);
    const whole = {
      moves: [draft.move],
      picks: picksOf(chosen),
      refusal: draft.move ? "" : draft.refusal,
    };
    return { ...this.#onward(action, values, draft), wholes: isWhole ? [whole] : [] };
  }

  /** A set needs no "Done" if what comes after it cannot be taken for one more card. */
  #onward(action, values, draft) {
    const own = openingOf(draft, []);
    const done = draft.options.find(({ pick, refusal }) => pick.kind === "done" && !refusal);
    const after = done && this.#draft(action, [...values, done.pick.value]);
    if (!after) return own;
    const cards = own.offers.filter(({ pick }) => pick.kind !== "done");
    if (after instanceof Promise) return { offers: cards, isPending: true };
    const isAlike = ({ pick }) =>
      pick.kind === "card" && cards.some((each) => each.pick.stack === pick.stack);
    if (after.count || after.options.some(isAlike)) return own;
    const later = openingOf(after, [done.pick.value]);
    return { ...later, offers: [...cards, ...later.offers] };
  }

  #draft(action, values) {
    const { turn } = this.room.playback.match;
    if (turn !== this.#turn) [this.#turn, this.#known] = [turn, new Map()];
    const [known, key] = [this.#known, JSON.stringify([action.name, ...values])];
    const heard = (draft) => {
      known.set(key, draft);
      this.room.draw();
    };
    if (!known.has(key)) known.set(key, this.room.draft(action.name, values).then(heard));
    return known.get(key);
  }
}

const picksOf = (chosen) => chosen.map(({ pick }) => pick);

/** What a draft asks for. `before` are values that must be sent ahead of the answer. */
function openingOf({ options, asks: ask, count, text, span }, before) {
  const offers = options.map(({ pick, refusal }) => {
    const isInSet = Boolean(count) && pick.kind === "card";
    return { pick, ask, refusal, before, span, isInSet };
  });
  if (!text) return { offers };
  const examples = offers.filter(({ refusal }) => !refusal).map(({ pick }) => pick.value);
  return { offers: [], text: { most: text, ask, before, examples } };
}
