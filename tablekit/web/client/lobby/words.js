// A seat's word, which brings it back on another phone.

import { button, h } from "../dom.js";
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
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await room.ask("recover", { word: event.target.elements.word.value })) room.show(null);
  };
  const spelling = { autocapitalize: "none", autocomplete: "off", spellcheck: "false" };
  return h(
    "form.paper.entry",
    { key: "word", onsubmit },
    h("label", { for: "word" }, "Had a seat? Type your secret word"),
    h("input", { id: "word", required: true, maxlength: 40, ...spelling }),
    h("button.button", {}, "Come back"),
  );
}
