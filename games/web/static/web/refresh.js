// Keeps each `data-refresh` element of a page fresh. Only the nodes that differ are changed, so the
// focus, a selection and a table's scroll all stay where they are.

const REFRESH_MS = 10_000;
const LIVE = "[data-refresh]";
// A link or a button is never turned into another one, since the focus may be on it.
const IDENTIFYING = ["id", "href", "action", "formaction", "name", "role", "aria-label"];

let lastRequest = 0;

function identity(node) {
  const attributes = IDENTIFYING.map((name) => node.getAttribute?.(name));
  return JSON.stringify([node.nodeName, attributes, node.nodeName === "BUTTON" && [node.value, node.textContent]]);
}

function copyAttributes(element, fresh) {
  for (const name of element.getAttributeNames()) if (!fresh.hasAttribute(name)) element.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** Make a node the same as a fresh one of the same identity. */
export function morph(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node instanceof CharacterData) return void (node.data = fresh.data);
  copyAttributes(node, fresh);
  let next = node.firstChild;
  for (const child of [...fresh.childNodes]) {
    const wanted = identity(child);
    // Text is matched only in its place, or a space could be taken from beyond an element that stays.
    let kept = next;
    while (kept && identity(kept) !== wanted) kept = child instanceof Element ? kept.nextSibling : null;
    if (kept) {
      while (next !== kept) next = removeAndGoOn(next);
      next = kept.nextSibling;
      morph(kept, child);
    } else node.insertBefore(child, next);
  }
  while (next) next = removeAndGoOn(next);
}

function removeAndGoOn(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

async function refresh() {
  if (document.hidden || !document.querySelector(LIVE)) return;
  const request = ++lastRequest;
  const response = await fetch(location.href).catch(() => null);
  // What the page was about has gone, as a tournament does when it is called off.
  if (response?.status === 404) return location.reload();
  const text = response?.ok && (await response.text().catch(() => ""));
  if (!text || request !== lastRequest) return;
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const part of document.querySelectorAll(LIVE)) {
    const [fresh, focused] = [page.getElementById(part.id), document.activeElement];
    if (fresh) morph(part, fresh);
    if (focused.isConnected) continue;
    // A link that has moved, to another list perhaps, takes the focus with it.
    const moved = [...part.querySelectorAll("a")].find((link) => identity(link) === identity(focused));
    moved?.focus({ preventScroll: true });
  }
}

setInterval(refresh, REFRESH_MS);
document.addEventListener("visibilitychange", refresh);
