// Keeps the desk's progress fresh, and shows the page again once the work is done.

const POLL_MS = 700;
const desk = document.querySelector(".desk");
const progress = document.getElementById("progress");

// Loading the page again would lose what has been typed, or cancel a form that is on its way.
for (const kind of ["input", "submit"]) {
  desk.addEventListener(kind, () => desk.toggleAttribute("data-unsaved", true));
}
addEventListener("beforeunload", () => desk.toggleAttribute("data-unsaved", true));

async function poll() {
  const text = await fetch("?progress")
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("progress");
  if (fresh && fresh.textContent !== progress.textContent) progress.replaceChildren(...fresh.childNodes);
  if (!fresh || fresh.hasAttribute("data-pending")) setTimeout(poll, POLL_MS);
  else if (desk.hasAttribute("data-unsaved")) document.getElementById("work-done").hidden = false;
  else location.reload();
}

setTimeout(poll, POLL_MS / 2);
