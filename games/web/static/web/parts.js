// The parts of a page that the server draws again.

export function scrollToNews(list) {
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

document.querySelectorAll("#log, #talk").forEach(scrollToNews);
