// The parts of a page that the server draws again.

import { localiseTimes } from "./local_times.js";

// What is being typed, and the box that it is in, outlive an update.
const DRAFTS = [["more", "typed"], ["ahead", "planned"]];

const byId = (id) => document.getElementById(id);

/** Take note of a draft, and return the function that puts it back. */
function noteDraft([box, field]) {
  const [isOpen, old] = [byId(box)?.open, byId(field)];
  const hasFocus = old === document.activeElement;
  return () => {
    if (!byId(box) || byId(field) === old) return;
    [byId(box).open, byId(field).value] = [isOpen, old?.value ?? ""];
    if (!hasFocus) return;
    byId(field).focus({ preventScroll: true });
    byId(field).setSelectionRange(old.selectionStart, old.selectionEnd);
  };
}

function scrollToNews(list) {
  list.scrollTop = list.querySelector(".since")?.offsetTop ?? list.scrollHeight;
}

/** Put in parts of the page that the server drew, and keep the log and the talk scrolled to what is new. */
export function replaceParts(parts) {
  const drafts = DRAFTS.map(noteDraft);
  for (const [id, html] of Object.entries(parts)) {
    const part = byId(id);
    if (!part) continue;
    part.innerHTML = html;
    localiseTimes(part);
    if (part.matches("#log, #talk")) scrollToNews(part);
  }
  for (const putBack of drafts) putBack();
}

// A list in a closed drawer has no size, and cannot be scrolled until it opens.
const sizes = new ResizeObserver((lists) => lists.forEach(({ target }) => scrollToNews(target)));
document.querySelectorAll("#log, #talk").forEach((list) => sizes.observe(list));
