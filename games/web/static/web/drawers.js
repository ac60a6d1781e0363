// The drawers open by themselves. This marks what is unread in them, and remembers the menu's switch.

import { recall, remember } from "./remembered.js";

const MOST_REMEMBERED = 100;
const byId = (id) => document.getElementById(id);
const { match, title } = document.querySelector(".match-page").dataset;
// The last line read, by list and match. A title's rules count as one line.
const lastRead = new Map(recall("read"));

const lineNumbers = (selector) => [...document.querySelectorAll(selector)].map((line) => Number(line.dataset.line));

/** Count the lines that have not been on show. Those on show now become read. */
function countUnread(list, key, lines) {
  const unread = lines.filter((line) => line > (lastRead.get(key) ?? 0));
  if (!unread.length || document.hidden || !list?.offsetHeight) return unread.length;
  lastRead.set(key, unread.at(-1));
  // Another tab may have read other lists meanwhile.
  const others = (recall("read") ?? []).filter(([other]) => other !== key);
  remember("read", [...others, [key, unread.at(-1)]].slice(-MOST_REMEMBERED));
  return 0;
}

function showMarks(buttons, count) {
  for (const mark of document.querySelectorAll(`:is(${buttons}) .unread`)) {
    mark.hidden = !count;
    mark.querySelector("b")?.replaceChildren(count);
  }
}

export function markUnread() {
  showMarks("#open-log", countUnread(byId("log"), `log ${match}`, lineNumbers("#log .since ~ li")));
  showMarks("#open-talk", countUnread(byId("talk"), `talk ${match}`, lineNumbers("#talk li:not(.own)")));
  showMarks("#open-rules, #open-menu, #menu-rules", countUnread(byId("rules"), `rules ${title}`, [1]));
}

for (const drawer of document.querySelectorAll(".drawer")) drawer.addEventListener("toggle", markUnread);
// What comes of resigning, or of asking to call the match off, is shown on the board.
byId("extras").addEventListener("submit", () => byId("menu").hidePopover());
document.addEventListener("visibilitychange", markUnread);
addEventListener("resize", () => {
  // A drawer that now stands in the side column must not also lie over the page.
  for (const drawer of document.querySelectorAll(".drawer:popover-open")) {
    if (!drawer.querySelector(".close").offsetHeight) drawer.hidePopover();
  }
  markUnread();
});
markUnread();

const coordinates = byId("coordinates");
coordinates.checked = recall("coordinates") ?? coordinates.checked;
coordinates.addEventListener("change", () => remember("coordinates", coordinates.checked));
