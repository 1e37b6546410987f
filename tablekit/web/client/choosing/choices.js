// What can be tapped just now: the props of each card, pile, seat and button that stands for a pick.

import { spoken, zoneLook } from "../table/cards.js";
import { keyOf } from "./steps.js";
import { toast } from "../voice.js";

const ENOUGH = "that is enough; tap a chosen card to put it back";

export const isLegal = ({ refusal }) => !refusal;

export class Choices {
  /** The keys of the picks that have a place on the table. The action bar offers the rest. */
  drawn = new Set();

  /** `opening` are the steps of each action from the start, and `steps` those after `chosen`. */
  constructor(chooser, chosen, opening, steps) {
    Object.assign(this, { chooser, chosen, steps, scene: chooser.room.playback.scene });
    this.first = offersOf(opening);
    /** The picks that could come next, by key. */
    this.next = offersOf(steps);
    /** The moves that need no more picks. */
    this.ready = steps.flatMap(({ action, wholes }) => wholes.map((each) => ({ ...each, action })));
    const offers = [...this.first.values(), ...this.next.values()];
    /** The keys of the stacks in which something is to be chosen. */
    this.stacks = new Set(offers.map(({ pick }) => pick.stack));
    /** Whether there is more that could be chosen, or may turn out to be. */
    this.isOpenEnded =
      [...this.next.values()].some(isLegal) || steps.some((each) => each.text || each.isPending);
  }

  /** A card with something to read, while it waits to be confirmed. */
  get preview() {
    const [only, second] = this.chosen.filter(({ isForced }) => !isForced);
    return only && !second && !this.isOpenEnded && !only.isInSet && only.toRead;
  }

  /** A card that is chosen by its name, by its place, or by its number in one's own row. */
  forCard(zone, pile, at, spot) {
    const face = pile.cards[at];
    const isOwn = this.scene.own?.areas.some(({ stacks }) => stacks[0].key === pile.key);
    const isNumber = ({ pick, ask }) =>
      pick.value === String(at + 1) &&
      zone.layout === "row" &&
      (pick.kind === "position"
        ? pick.stack === pile.key
        : isOwn && pick.kind === "value" && ask === "position");
    const isCard = ({ pick }) => pick.kind === "card" && pick.stack === pile.key;
    const isNamed = ({ pick }) => pick.value.replace(/#\d+$/, "") === face?.name;
    const isTwin = ({ pick }) =>
      isNamed({ pick }) &&
      JSON.stringify(pile.marks?.[at]) === JSON.stringify(pile.marks?.[pick.index ?? at]);
    const tests = [
      (offer) => isCard(offer) && offer.pick.index === at && isNamed(offer),
      (offer) => isCard(offer) && isTwin(offer),
      isNumber,
    ];
    const props = this.#claim(tests, spot, toRead(face, pile.marks?.[at], isOwn));
    const isByPlace = props && [...this.next.values()].some(isNumber);
    return isByPlace
      ? { ...props, "aria-label": `Card ${at + 1}: ${spoken(face, pile.marks?.[at])}` }
      : props;
  }

  /** A whole stack. It gives way to the `cards` in it that can be tapped, unless it is wanted. */
  forStack(zone, pile, cards) {
    const isShared = this.scene.areas.some(({ name }) => name === zone.name);
    const isOurs =
      isShared || this.scene.own?.areas.some(({ stacks }) => stacks[0].key === pile.key);
    const isIt = ({ pick }) =>
      pick.kind === "slot"
        ? pick.stack === pile.key
        : isOurs && pile.slot === null && pick.kind === "value" && pick.value === zone.name;
    const isWanted =
      this.chosen.length && [...this.next.values()].some((o) => isIt(o) && isLegal(o));
    const whole = isOurs && zone.stacks.length === 1 && this.#madeOn(zone);
    if (whole && this.chosen.length) return this.finishing(whole);
    if (cards.some(Boolean) && !isWanted) return null;
    const top = zone.layout === "pile" && toRead(pile.cards.at(-1), null, !isShared);
    return this.#claim([isIt], pile.key, top) ?? (whole ? this.finishing(whole) : null);
  }

  forSeat(seat) {
    const isIt = ({ pick }) => pick.kind === "seat" && pick.value === `p${seat + 1}`;
    return this.#claim([isIt], `seat ${seat}`);
  }

  /** A pick that is drawn as a button. */
  forOffer(offer) {
    return this.#offered(offer, [...this.chosen, { ...offer, spot: offer.key }]);
  }

  /** Whatever makes a whole move. */
  finishing({ refusal, moves }) {
    return tappable(refusal, () => this.chooser.play(...moves), {
      wanted: this.chosen.length,
    });
  }

  /**
   * The move that a tap on a zone makes: the one that its look names, or that has its name, as
   * `discard` may. A game's only face-down pile takes `draw`, as the table's verb of that name does.
   */
  #madeOn(zone) {
    const isStock = ({ layout, stacks: [{ count, cards }] }) =>
      layout === "pile" && count && !cards.at(-1);
    const stocks = [...this.scene.areas, ...(this.scene.own?.areas ?? [])].filter(isStock);
    const isOnlyStock = stocks.length === 1 && stocks[0].name === zone.name;
    const unsaid = this.chosen.length ? zone.name : isOnlyStock && "draw";
    const named = [zoneLook(zone.name)?.tap, unsaid];
    return this.ready.find(({ action }) => named.includes(action.name));
  }

  #claim(tests, spot, toRead = null) {
    const found = (offers) => tests.map((test) => [...offers.values()].find(test)).find(Boolean);
    const [next, first] = [found(this.next), found(this.first)];
    const at = this.chosen.findIndex((each) => each.spot === spot);
    if (next) this.drawn.add(next.key);
    if (at >= 0) {
      return {
        class: { chosen: true },
        "aria-pressed": "true",
        onclick: () => this.chooser.drop(at),
      };
    }
    // One card that is chosen gives way to another, but a set is not lost by a slip.
    const isSet = this.chosen.length > 1 && this.chosen.at(-1).isInSet;
    const isSwap = first?.isInSet && isLegal(first) && !isSet && next && !isLegal(next);
    if (next && !isSwap) return this.#offered(next, [...this.chosen, { ...next, spot, toRead }]);
    if (!first) return null;
    const instead = isSet && first.isInSet ? { ...first, refusal: ENOUGH } : first;
    return { ...this.#offered(instead, [{ ...first, spot, toRead }]), class: { dimmed: isSwap } };
  }

  #offered({ refusal, isInSet, isLesser }, chosen) {
    const looks = { wanted: chosen.length > 1 && !isInSet, lesser: isLesser };
    return tappable(refusal, () => this.chooser.choose(chosen), looks);
  }
}

/** A card that has something to read is shown large before it is played or taken. */
function toRead(face, marks, isOwn) {
  return face?.text || marks?.note || (!isOwn && face?.details && !face.indexed)
    ? { face, marks }
    : null;
}

/**
 * The picks of some steps, by key. A pick is refused only if every action refuses it, and is lesser
 * if it is no use to the first action that can take anything from its stack.
 */
function offersOf(steps) {
  const [found, mains] = [new Map(), new Map()];
  for (const { action, offers } of steps) {
    for (const offer of offers) {
      const key = keyOf(offer.pick, action);
      if (isLegal(offer) && !mains.has(offer.pick.stack)) mains.set(offer.pick.stack, action);
      if (!found.has(key) || (isLegal(offer) && !isLegal(found.get(key)))) {
        const isLesser = offer.pick.kind === "card" && mains.get(offer.pick.stack) !== action;
        found.set(key, { ...offer, key, action, actions: [], isLesser });
      }
      if (isLegal(offer)) found.get(key).actions.push(action);
      if (isLegal(offer) && offer.isInSet) found.get(key).isInSet = true;
    }
  }
  return found;
}

/** What is refused stays a button, since a tap on it is how one learns why. */
function tappable(refusal, onclick, looks) {
  if (!refusal) return { class: { offered: true, ...looks }, onclick };
  const described = { "aria-description": `Not now: ${refusal}`, "data-refusal": refusal };
  return {
    class: { dimmed: true },
    ...described,
    onclick: () => toast(refusal),
  };
}
