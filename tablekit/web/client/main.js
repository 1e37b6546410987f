// The address says which page this is: the front page, a table, or one of its matches.

import { showHome } from "./lobby/home.js";
import { Review } from "./room/review.js";
import { Room } from "./room/room.js";

const page = document.getElementById("page");
const code = location.pathname.split("/").pop().toUpperCase();
const asked = new URLSearchParams(location.search);
const isTelevision = asked.has("tv");

document.documentElement.classList.toggle("tv", isTelevision);
if (!code) showHome(page);
else if (asked.has("match")) new Review(page, code, asked.get("match")).enter();
else new Room(page, code, isTelevision).enter();
