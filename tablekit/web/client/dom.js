// Pages are described afresh for each change, and patched in place so that a finger, the focus
// or a half-typed name is never lost. Strings only ever become text nodes.

import { backend } from "./net/backend.js";

/**
 * Describe an element, as in `h("button.quiet", { onclick }, "Cancel")`.
 *
 * `key` tells siblings apart, `class` maps names to conditions, `style` sets CSS properties and
 * `mounted` is called with the new element. Children that are false or null are left out.
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { key, class: maybe = {}, ...rest } = props ?? {};
  classes.push(...Object.keys(maybe).filter((name) => maybe[name]));
  return { tag, key: key ?? selector, props: { ...rest, class: classes.join(" ") }, children };
}

const SHAPES = ["svg", "path"];
const described = new WeakMap();

/** Make an element's children match their description. Any that were put there otherwise stay. */
export function patch(parent, children) {
  const spare = new Map([...parent.childNodes].map((node) => [described.get(node)?.id, node]));
  const wanted = identified(children);
  const ids = new Set(wanted.map((each) => each.id));
  for (const [id, node] of spare) if (id && !ids.has(id)) node.remove();
  wanted.forEach((each, at) => {
    const node = spare.get(each.id) ?? created(each);
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
    update(node, each);
  });
}

function identified(children) {
  const seen = new Map();
  return children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => {
      const each = child.tag ? child : { text: String(child) };
      const name = `${each.tag} ${each.key}`;
      seen.set(name, (seen.get(name) ?? 0) + 1);
      return { ...each, id: `${name} ${seen.get(name)}` };
    });
}

function created({ tag }) {
  if (SHAPES.includes(tag)) return document.createElementNS("http://www.w3.org/2000/svg", tag);
  return tag ? document.createElement(tag) : document.createTextNode("");
}

function update(node, now) {
  const before = described.get(node);
  described.set(node, now);
  if (!now.tag) {
    if (node.data !== now.text) node.data = now.text;
    return;
  }
  patch(node, now.children);
  for (const name of Object.keys({ ...before?.props, ...now.props })) {
    set(node, name, now.props[name], before?.props[name]);
  }
  if (!before) now.props.mounted?.(node);
}

function set(node, name, value, was) {
  if (name === "mounted") return;
  if (name === "style") {
    for (const property of Object.keys({ ...was, ...value })) {
      node.style.setProperty(property, value?.[property] ?? "");
    }
  } else if (name === "checked") {
    node.checked = Boolean(value);
  } else if (name.startsWith("on")) {
    node[name] = value || null;
  } else if (name === "value") {
    const isBeingTyped = node.tagName !== "SELECT" && node.type !== "range" && was !== undefined;
    if (!isBeingTyped || (value !== was && node !== document.activeElement)) node.value = value;
  } else if (value !== was) {
    if (value === false || value === null || value === undefined) node.removeAttribute(name);
    else if (name === "src" || name === "href") pointAt(node, name, value);
    else node.setAttribute(name, value);
  }
}

function pointAt(node, name, address) {
  const found = backend.locate(address);
  if (typeof found === "string") return node.setAttribute(name, found);
  found.then((url) => described.get(node).props[name] === address && node.setAttribute(name, url));
}

/** A button that does something when it is pressed. `look` is its classes, such as `.primary`. */
export function button(label, onclick, look = "", props = {}) {
  return h(`button.button${look}`, { type: "button", onclick, ...props }, label);
}

/** A row of buttons. */
export const buttons = (...each) => h("div.buttons", {}, each);

/** A list to pick from. Each of its `choices` is a value, a label and any props. */
export function select(choices, value, pick, props = {}) {
  const option = ([each, label, more]) => h("option", { value: String(each), ...more }, label);
  const onchange = (event) => pick(event.target.value);
  return h("select", { value: String(value), onchange, ...props }, choices.map(option));
}

/** A form of one `field` under its label. `submit` is given what has been typed. */
export function entry(label, field, submit, submitButton) {
  const { id } = field.props;
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event.target.elements[id].value);
  };
  return h("form.paper.entry", { key: id, onsubmit }, h("label", { for: id }, label), field, submitButton);
}

/** A sheet over the page, which its button or a tap beside it closes. */
export function sheetOf(title, onclose, content, props) {
  const close = (event) => event.target.closest("dialog").close();
  // A handler that gave false would cancel the links and forms inside.
  const onclick = (event) => void (event.target.matches("dialog") && close(event));
  return h(
    "dialog.sheet",
    { "aria-label": title, mounted: (dialog) => dialog.showModal(), onclose, onclick, ...props },
    h("header.abreast", {}, h("h2", {}, title), button("Close", close, ".small")),
    h("div.content", { tabindex: 0 }, content),
  );
}

/** The props that make a button of an element that must stay the same element when it is not. */
export const pressable = () => ({ role: "button", tabindex: 0 });

/** A click handler whose click goes no further: what is round it may be a button by then. */
export function alone(onclick) {
  const handler = (event) => {
    event.stopPropagation();
    onclick();
  };
  return onclick && handler;
}

/** The same text with a capital at its start. */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A reason from the server, as a sentence. */
export function sentence(text) {
  return capital(text) + (/[.!?]$/.test(text) ? "" : ".");
}
