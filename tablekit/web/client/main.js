// The address says which page this is: the front page, or a table's code.

import { showHome } from "./home.js";
import { Room } from "./room.js";

const page = document.getElementById("page");
const code = location.pathname.split("/").pop().toUpperCase();
const isTelevision = new URLSearchParams(location.search).has("tv");

document.documentElement.classList.toggle("tv", isTelevision);
if (code) new Room(page, code, isTelevision).enter();
else showHome(page);
