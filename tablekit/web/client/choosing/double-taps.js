// A double tap, or a key that is pressed twice or held, counts once. Without this the second would
// land on whatever the first had put in its place.

const DOUBLE_MS = 450;
const DOUBLE_PX = 24;

let last = { time: -Infinity };

export function guardTaps(main, chooser) {
  const guard = (event) => {
    const { timeStamp: time, clientX: x, clientY: y, target } = event;
    if (!event.isTrusted || target.closest("input, .nudge, .repeats, dialog")) return;
    const isKey = event.type === "keydown";
    if (isKey && !["Enter", " "].includes(event.key)) return void (last = { time: -Infinity });
    if (!isKey && event.detail === 0 && last.isKey) return;
    // Keys choose a card and then its place with no move between, so they may follow at once.
    const isSame = isKey
      ? last.isKey && (last.sent !== chooser.sent || last.wasNext)
      : Math.hypot(x - last.x, y - last.y) < DOUBLE_PX;
    if (event.repeat || (isSame && time - last.time < DOUBLE_MS)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { time, x, y, isKey, sent: chooser.sent, wasNext: target.matches(".next") };
    }
  };
  main.addEventListener("click", guard, true);
  main.addEventListener("keydown", guard, true);
}
