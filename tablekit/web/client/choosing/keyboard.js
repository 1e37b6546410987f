// Playing without a pointer: arrows go from choice to choice, and the focus is never dropped.

const CHOICES = ".offered, .chosen, .movable, .action-bar button";
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
let isInUse = false;

/** Listen until the `signal` says to stop. Escape calls `cancel`. */
export function followKeyboard(cancel, signal) {
  // A screen reader's double tap is a click with no pointer behind it, as a key's is.
  addEventListener("click", (event) => (isInUse = event.detail === 0), { capture: true, signal });
  const onKey = (event) => {
    if (event.target.closest("input, select, textarea, dialog") || event.altKey) return;
    isInUse = true;
    if (event.key === "Escape") cancel();
    if (["Enter", " "].includes(event.key) && event.target.matches("[role=button]")) {
      event.preventDefault();
      event.target.click();
    }
    const choices = [...document.querySelectorAll(CHOICES)];
    if (event.key in STEPS && choices.length) {
      event.preventDefault();
      const at = choices.indexOf(document.activeElement);
      choices.at(at < 0 ? 0 : (at + STEPS[event.key]) % choices.length).focus();
    }
  };
  addEventListener("keydown", onKey, { signal });
}

/** Change the page. If that takes the focus away, or finishes with it, move it to what is next. */
export function keepFocus(change) {
  const focused = document.activeElement;
  const wasChosen = focused.matches(".chosen");
  change();
  if (!isInUse) return;
  if (focused.isConnected && document.activeElement === document.body) focused.focus();
  const isSpent = focused.matches(".card, .stack") && !focused.matches("[role=button]");
  if (
    document.activeElement === document.body ||
    isSpent ||
    (!wasChosen && focused.matches(".chosen"))
  ) {
    const next = [".wanted", ".offered", ".action-bar :is(.next, .primary)"]
      .map((each) => document.querySelector(each))
      .find(Boolean);
    next?.focus();
  }
}
