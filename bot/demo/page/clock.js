// The demo's date and time, and the buttons that move them on.

import { byId } from "./dom.js";
import { act } from "./requests.js";
import { now, state } from "./state.js";

const date = byId("date", HTMLTimeElement);

/** @param {number} seconds The demo's time, as its process has just given it. */
export function setClock(seconds) {
  state.secondsAhead = seconds - Date.now() / 1000;
  showDate();
}

function showDate() {
  const text = new Date(now() * 1000).toLocaleString([], {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
  if (date.textContent !== text) date.textContent = text;
}

for (const each of byId("clock", HTMLElement).querySelectorAll("button")) {
  each.addEventListener("click", () => act({ type: "skip", span: each.value }));
}
setInterval(showDate, 1000);
