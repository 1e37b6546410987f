// A seat's word, which brings it back on another phone.

import { button, entry, h } from "../dom.js";
import { share } from "./invitation.js";

/** One's own word, and a link that has it. */
export function ownWord({ table }) {
  const send = (event) => share(`${table.link}#${table.word}`, event.target);
  return (
    table.word &&
    h(
      "section.paper.word",
      {},
      h("span", {}, "Your secret word is ", h("b", {}, table.word)),
      button("Keep link", send, ".small"),
      h("small", {}, "If this phone goes flat, the word brings you back on any other."),
    )
  );
}

/** Where someone on a new phone types their word. */
export function wordEntry(room) {
  const recover = async (word) => (await room.ask("recover", { word })) && room.show(null);
  const spelling = { autocapitalize: "none", autocomplete: "off", spellcheck: "false" };
  const field = h("input", { id: "word", required: true, maxlength: 40, ...spelling });
  return entry("Had a seat? Type your secret word", field, recover, h("button.button", {}, "Come back"));
}
