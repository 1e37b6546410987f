// One device for all the people at a table. Each has a connection of their own, and the page hears
// only the one who holds the device. What is sent to the others waits for them.

import { Connection } from "../../client/net/connection.js";

/** @typedef {Record<string, any>} Frame One of the server's, as docs/protocol.md has them. */

const HOST_ONLY = ["set_up", "start", "lobby", "set_clock", "set_hints", "give"];
const MOST_PEOPLE = 30;
/** In seconds. Any longer one stands for no limit. */
const LONGEST_CLOCK = 86400;

/**
 * Nothing is secret from the device itself, so tokens need not be.
 * @param {number} person
 */
export const tokenOf = (person) => `person-${person}-`.padEnd(32, "x");

class Person {
  /** @type {Frame[]} */
  unheard = [];
  /** @type {Frame | null} The latest `table` frame. */
  table = null;
  /** @type {Frame | null} The latest `match` frame. */
  match = null;

  /**
   * @param {string} code
   * @param {number} number
   * @param {(person: Person, frame: Frame) => void} hear
   */
  constructor(code, number, hear) {
    this.connection = new Connection(code, {
      hello: () => ({ token: tokenOf(number), cursor: this.match?.cursor }),
      hear: (/** @type {Frame} */ frame) => hear(this, frame),
    });
  }

  /** @returns {Frame | undefined} */
  get seat() {
    return this.table?.seats[this.table.seat];
  }

  get isAwaited() {
    const isPresent = this.match?.number === this.table?.match && !this.match?.result;
    return Boolean(isPresent && !this.seat?.bot && this.match?.moments.at(-1).scene.own?.to_act);
  }
}

/** A room takes it for its connection. */
export class Device {
  /** @type {Person[]} The first is the host. */
  people = [];
  /** @type {Person | null} Nobody, while the device is being passed on. */
  holder = null;
  /** @type {(holder: Person | null) => void} Called before the room hears what they missed. */
  onpass = () => {};
  onchange = () => {};
  #code;
  #hear;
  #signal = new AbortController().signal;
  /** @type {number | null | undefined} */
  #match;
  #lastSeat = -1;
  /** @type {(() => void)[]} */
  #waiting = [];

  /**
   * @param {string} code
   * @param {{hear: (frame: Frame) => void}} room
   */
  constructor(code, { hear }) {
    this.#code = code;
    this.#hear = hear;
  }

  /** @param {AbortSignal} signal */
  open(signal) {
    this.#signal = signal;
    this.#add();
  }

  get isOnline() {
    return this.people[0].connection.isOnline;
  }

  /** @param {Frame} request */
  ask(request) {
    const asker = HOST_ONLY.includes(request.type) ? null : this.holder;
    return (asker ?? this.people[0]).connection.ask(request);
  }

  get seated() {
    return this.people.filter(({ seat }) => seat).sort((a, b) => a.table?.seat - b.table?.seat);
  }

  /** Who should have the device next, going round the table. */
  get next() {
    const awaited = this.seated.filter((each) => each.isAwaited && each !== this.holder);
    return awaited.find(({ table }) => table?.seat > this.#lastSeat) ?? awaited[0];
  }

  /** Somebody who has no seat yet. */
  async newcomer() {
    const person = this.people.find(({ seat }) => !seat) ?? this.#add();
    while (!person.table) await new Promise((resume) => this.#waiting.push(() => resume(null)));
    return person;
  }

  /** @param {Person | null} person */
  passTo(person) {
    this.holder = person;
    this.#lastSeat = person?.table?.seat ?? this.#lastSeat;
    this.onpass(person);
    this.#deliver();
  }

  #add() {
    const person = new Person(this.#code, this.people.length, (...news) => this.#note(...news));
    this.people.push(person);
    person.connection.open(this.#signal);
    return person;
  }

  /**
   * @param {Person} person
   * @param {Frame} frame
   */
  #note(person, frame) {
    if (frame.type === "match") person.match = frame;
    if (frame.clocks?.seconds > LONGEST_CLOCK) frame.clocks = null;
    if (frame.type === "table") {
      if (frame.match !== person.table?.match && frame.match !== this.#match) {
        [this.#match, this.#lastSeat, this.holder] = [frame.match, -1, null];
      }
      person.table = frame;
      frame = { ...frame, link: "", word: null, is_host: true, may_give_seats: true };
      frame.host = { seat: null, here: true };
    }
    person.unheard.push(frame);
    for (const resume of this.#waiting.splice(0)) resume();
    const holder = this.holder ? undefined : this.#obviousHolder(frame);
    if (holder) this.passTo(holder);
    else this.#deliver();
  }

  /**
   * Who has the device, if there is no need to ask. After a reload this finds the people again.
   * @param {Frame} frame
   */
  #obviousHolder(frame) {
    const { people, seated } = this;
    if (frame.type === "closed") return people[0];
    if (!people.every(({ table }) => table && table.match === this.#match)) return;
    const held = people[0].table?.seats.filter((/** @type {Frame} */ seat) => seat.held).length;
    if (seated.length < held && people.length < MOST_PEOPLE) return void this.#add();
    if (this.#match === null) return people[0];
    const playing = seated.filter(({ seat }) => !seat?.bot);
    const isStopped = seated.some(({ match, table }) => {
      return table?.fault || (match?.result && match.number === this.#match);
    });
    if (playing.length < 2 || isStopped) return playing[0] ?? seated[0] ?? people[0];
  }

  #deliver() {
    for (const frame of this.holder?.unheard.splice(0) ?? []) this.#hear(frame);
    this.onchange();
  }
}
