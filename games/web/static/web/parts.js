// The parts of a page that the server draws again.

function scrollToNews(list) {
  list.scrollTop = list.querySelector(".since")?.offsetTop ?? list.scrollHeight;
}

/** Put in parts of the page that the server drew, and keep the log and the talk scrolled to what is new. */
export function replaceParts(parts) {
  for (const [id, html] of Object.entries(parts)) {
    const part = document.getElementById(id);
    if (part) part.innerHTML = html;
    if (part?.matches("#log, #talk")) scrollToNews(part);
  }
}

// A list in a closed drawer has no size, and cannot be scrolled until it opens.
const sizes = new ResizeObserver((lists) => lists.forEach(({ target }) => scrollToNews(target)));
document.querySelectorAll("#log, #talk").forEach((list) => sizes.observe(list));
