// How others find this table: its QR code, its code and its link.

import { button, buttons, h } from "../dom.js";
import { toast } from "../voice.js";

export function invitation({ code, table, isTelevision }) {
  if (!table.link) return null;
  return h(
    "section.paper.invitation",
    { "aria-label": "Invite others" },
    h("img", { src: `api/tables/${code}/qr.svg`, alt: "A QR code of the link to this table" }),
    h(
      "div",
      {},
      h("small", {}, "Scan to join"),
      h("strong.code", {}, code),
      h("span.link", {}, table.link.replace(/^http:\/\//, "")),
      !isTelevision &&
        buttons(
          button("Share", (event) => share(table.link, event.target), ".small"),
          h("a.button.small", { href: `${code}?tv`, target: "_blank" }, "TV view"),
        ),
    ),
    table.link_is_local &&
      h("small.warning", {}, "Only this computer can open it. For phones, serve with --lan."),
  );
}

/** Over plain HTTP a browser has neither a share sheet nor the newer clipboard. */
export function share(url, beside) {
  if (navigator.share) return navigator.share({ url }).catch(() => {});
  const field = Object.assign(document.createElement("input"), { value: url, readOnly: true });
  beside.after(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  beside.focus();
  toast(isCopied ? "the link is copied" : `the link is ${url}`);
}
