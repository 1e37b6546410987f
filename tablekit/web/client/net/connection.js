// The socket to a table. It comes back by itself after a locked phone or a restarted server.

import { backend } from "./backend.js";
import { Decoder } from "./edits.js";

const PROTOCOL = 2;
const RETRY_MS = [200, 500, 1000, 2000];
const REFUSED_RETRY_MS = 5000;
const ANSWER_MS = 10000;
const HEARTBEAT_MS = 15000;

export class Connection {
  isOnline = false;
  #socket = null;
  #failures = 0;
  #retry = null;
  #silence = null;
  #isOver = false;
  #largest = Infinity;
  #asked = 0;
  #waiting = new Map();
  #decoder = null;

  /** `hello()` gives the fields of a greeting, and `hear` gets each frame but the answers, whole. */
  constructor(code, { hello, hear }) {
    this.route = `api/tables/${code}/socket`;
    this.hello = hello;
    this.hear = hear;
  }

  /** Connect, and stay connected until the `signal` says to stop. */
  open(signal) {
    // After a sleep a socket can look open and be dead, and starting again costs little.
    const wake = () => document.hidden || this.#connect();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    const heart = setInterval(() => this.isOnline && this.ask({ type: "ping" }), HEARTBEAT_MS);
    signal.addEventListener("abort", () => {
      clearInterval(heart);
      this.#drop();
    });
    this.#connect();
  }

  /** Make a request. The promise gives the `reason` why it was refused, or else any `answer`. */
  async ask(request) {
    const text = JSON.stringify({ ...request, id: ++this.#asked });
    // The server plays a move once however often it comes, so a move can wait and be sent again.
    const isRepeatable = "turn" in request;
    if (new Blob([text]).size > this.#largest) {
      return { reason: `that is too long; the limit is ${Math.floor(this.#largest / 1024)} KB` };
    }
    if (!this.isOnline && !isRepeatable) return { reason: "you are not connected" };
    if (this.isOnline) this.#send(text);
    return new Promise((answer) => this.#waiting.set(this.#asked, { text, answer, isRepeatable }));
  }

  #connect() {
    if (this.#isOver) return;
    this.#drop();
    const socket = (this.#socket = backend.socket(this.route));
    const hello = () => ({ type: "hello", protocol: PROTOCOL, ...this.hello() });
    socket.onopen = () => this.#send(JSON.stringify(hello()));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lost();
    this.#expectAnswer();
  }

  #send(text) {
    this.#socket.send(text);
    this.#expectAnswer();
  }

  #expectAnswer() {
    this.#silence ??= setTimeout(() => this.#lost(), ANSWER_MS);
  }

  #receive(frame) {
    clearTimeout(this.#silence);
    this.#silence = null;
    if (frame.type === "done" || frame.type === "refused") {
      // Answers come in order, and one to a message that could not be read has no id.
      const id = frame.id ?? this.#waiting.keys().next().value;
      this.#waiting.get(id)?.answer(frame);
      this.#waiting.delete(id);
      return;
    }
    if (frame.type === "welcome") {
      this.isOnline = true;
      this.#failures = 0;
      this.#decoder = new Decoder();
      this.#largest = frame.message_size;
      for (const { text } of this.#waiting.values()) this.#send(text);
    } else if (frame.type === "closed") {
      this.#isOver = !frame.retry;
      this.#lost(REFUSED_RETRY_MS);
    }
    this.hear(frame.type === "match" ? this.#decoder.whole(frame) : frame);
  }

  #lost(wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]) {
    this.#drop();
    this.#retry = setTimeout(() => this.#connect(), wait);
    this.hear({ type: "lost" });
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#silence);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = this.#silence = null;
    this.isOnline = false;
    for (const [id, { answer, isRepeatable }] of this.#waiting) {
      if (isRepeatable) continue;
      answer({ reason: "the connection was lost" });
      this.#waiting.delete(id);
    }
  }
}

/** Call one of the server's routes. It throws the reason for a refusal. */
export async function call(route, body) {
  const request = body && { method: "POST", body: JSON.stringify(body) };
  const response = await backend.fetch(`api/${route}`, request).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response?.ok) throw new Error(answer?.reason ?? "the server cannot be reached");
  return answer;
}
