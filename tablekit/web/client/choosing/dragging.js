// Dragging a card is tapping it and then tapping where it is dropped.

import { flightOf, letGo } from "../table/motion.js";

const SLACK_PX = 9;
/** A finger that has slipped no further than this meant to tap. */
const TAP_PX = 20;
const DRAGGED = ".card:is(.offered, .movable, .chosen)";

export function followDrags(main, chooser) {
  let drag = null;
  const end = () => {
    if (drag?.ghost) letGo(drag.ghost);
    drag?.card.removeAttribute("data-dragged");
    drag = null;
  };
  main.addEventListener("pointerdown", ({ target, clientX: x, clientY: y, button, isPrimary }) => {
    end();
    const card = target.closest(DRAGGED);
    if (card && !button && isPrimary) drag = { card, x, y, home: card.closest(".stack") };
  });
  main.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.ghost && Math.hypot(dx, dy) < SLACK_PX) return;
    if (!drag.ghost) {
      drag.ghost = flightOf(drag.card);
      drag.card.setAttribute("data-dragged", "");
      // Captured here, the click that follows the drop reaches no card.
      main.setPointerCapture(event.pointerId);
      if (!drag.card.matches(".chosen")) chooser.holding(() => drag.card.click());
    }
    drag.ghost.style.transform = `translate(${dx}px, ${dy}px) scale(1.08)`;
  });
  main.addEventListener("pointerup", (event) => {
    if (drag?.ghost) drop(drag, event, chooser);
    end();
  });
  main.addEventListener("pointercancel", () => {
    if (drag?.ghost) chooser.cancel();
    end();
  });
}

async function drop({ card, home, ...start }, { clientX: x, clientY: y }, chooser) {
  await chooser.settled();
  if (Math.hypot(x - start.x, y - start.y) < TAP_PX) return chooser.tapped();
  const under = document.elementFromPoint(x, y);
  if (card.matches(".movable")) {
    const other = under?.closest(".movable");
    if (other && other !== card) return other.click();
    return home.contains(under) ? chooser.cancel() : chooser.shift(chooser.lifted, null);
  }
  const isAway = under?.closest(".felt") && !home.contains(under);
  const stack = under?.closest(".stack");
  const target = under?.closest(".wanted") ?? (isAway && stack?.querySelector(".wanted"));
  if (target) return target.click();
  const tap = isAway && chooser.targets().onStack(stack?.dataset.stack);
  chooser.release(isAway && !tap?.refusal);
  if (tap?.refusal) chooser.tap(tap);
}
