// A published site is one page, since Python is slow to start. Its query says what is on show.

import { backend } from "../../client/net/backend.js";
import { button, h, patch, sentence } from "../../client/dom.js";
import { lastPlace, rememberPlace } from "../../client/net/memory.js";
import { Review } from "../../client/room/review.js";
import { home } from "./downloads.js";
import { Engine } from "./engine.js";
import { Front, saveFile, waiting } from "./front.js";
import { SiteRoom } from "./room.js";
import { site } from "./site.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const engine = new Engine(refresh);

/** @type {Front | SiteRoom | Review | null} */
let view = null;
let place = "";
let hasEntered = false;

// The server's page names a table by its path, as in `BCDFGH?match=2`.
backend.locate = (address) => {
  if (address.includes("/drawings/")) return engine.drawing(address);
  if (address.startsWith("client/")) return `${site.app}/${address}`;
  if (address === "./") return "?";
  return address.replace(/^([A-Z]+)(\?|$)/, "?table=$1&").replace(/&$/, "");
};

page.addEventListener("click", (event) => {
  const href = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
  if (!href) return;
  event.preventDefault();
  if (href.startsWith("api/")) saveFile(href);
  else go(href);
});

addEventListener("popstate", () => location.search !== place && show());
// A page that comes back from the browser's own cache may have missed another tab's moves.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// A site in a frame, or on the home screen, always opens at its bare address.
if (!location.search) history.replaceState(null, "", lastPlace(home) || location.pathname);
show();

/** @param {string} query */
function go(query) {
  history.pushState(null, "", query === "?" ? location.pathname : query);
  show();
}

function show() {
  view?.leave();
  [place, hasEntered] = [location.search, false];
  rememberPlace(home, place);
  const asked = new URLSearchParams(place);
  const [code, match] = [asked.get("table")?.replace(/\W/g, ""), asked.get("match")];
  if (!code) view = new Front(page, engine, go);
  else view = match ? new Review(page, code, match) : new SiteRoom(page, code);
  scrollTo(0, 0);
  refresh();
}

function refresh() {
  if (engine.isElsewhere) {
    stop("The game is open in another tab.", "Play here");
  } else if (engine.failure) {
    stop(`The game could not start. ${sentence(engine.failure)}`, "Try again");
  } else if (engine.isReady && !hasEntered) {
    hasEntered = true;
    view?.enter();
  } else if (view instanceof Front) {
    view.draw();
  } else if (!hasEntered) {
    patch(page, [waiting(engine)]);
  }
}

/**
 * @param {string} reason
 * @param {string} label
 */
function stop(reason, label) {
  view?.leave();
  view = null;
  const again = button(label, () => location.reload(), ".primary");
  patch(page, [h("main.doorstep", {}, h("p", { role: "status" }, reason), again)]);
}
