// Picking a small space with a finger. A touch snaps to the nearest lit space and shows it enlarged,
// sliding goes to another, and lifting the finger picks it. Sliding well away picks nothing.

const FINGER_PIXELS = 44;
const SNAP_PIXELS = 36;
const CLICK_DELAY_MS = 400;
const SPACES_ACROSS = 2.6;
const SVG = "http://www.w3.org/2000/svg";

const board = document.getElementById("board");
const lens = document.createElementNS(SVG, "svg");
lens.id = "magnifier";
lens.setAttribute("aria-hidden", true);

const litSpaces = () => [...board.querySelectorAll(".lit")];
let finger = null;
let aimed = null;
let pickedAt = -Infinity;

export function middleOf(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Decide whether the spaces that are now lit need enlarging. */
export function measureSpaces() {
  const isSmall = (space) => space.getBoundingClientRect().width < FINGER_PIXELS;
  board.toggleAttribute("data-enlarges", litSpaces().some(isSmall));
}

function nearestTo(x, y) {
  const gap = (space) => Math.hypot(middleOf(space)[0] - x, middleOf(space)[1] - y);
  return litSpaces().filter((space) => gap(space) < SNAP_PIXELS).sort((a, b) => gap(a) - gap(b))[0];
}

function copyOf(part, number) {
  const copy = document.createElementNS(SVG, "use");
  copy.setAttribute("href", `#${part.id ||= `board-part-${number}`}`);
  return copy;
}

function aimAt(space) {
  aimed?.classList.remove("aimed");
  aimed = space || null;
  if (!space) return lens.remove();
  space.classList.add("aimed");
  const { x, y, width, height } = space.getBBox();
  const side = width * SPACES_ACROSS;
  lens.setAttribute("viewBox", [x + (width - side) / 2, y + (height - side) / 2, side, side].join(" "));
  if (!lens.isConnected) {
    lens.replaceChildren(...[...board.children].map(copyOf));
    board.closest(".match-page").append(lens);
  }
  // Above the finger, or beside it where there is no room.
  const [left, top] = middleOf(space);
  const size = lens.getBoundingClientRect().width;
  const above = top - size - SNAP_PIXELS;
  const aside = above < 0 ? (left < innerWidth / 2 ? 1 : -1) * (size / 2 + SNAP_PIXELS) : 0;
  lens.style.left = `${Math.max(0, Math.min(left + aside - size / 2, innerWidth - size))}px`;
  lens.style.top = `${Math.max(0, above)}px`;
}

board.addEventListener("pointerdown", (event) => {
  // A second finger is a pinch, and picks nothing.
  const isAiming = event.pointerType !== "mouse" && event.isPrimary && board.hasAttribute("data-enlarges");
  finger = isAiming ? event.pointerId : null;
  aimAt(isAiming && nearestTo(event.clientX, event.clientY));
});
board.addEventListener("pointermove", (event) => {
  if (event.pointerId === finger) aimAt(nearestTo(event.clientX, event.clientY));
});
board.addEventListener("pointercancel", () => aimAt(null));
board.addEventListener("pointerup", (event) => {
  const space = event.pointerId === finger && aimed;
  aimAt(null);
  if (!space?.isConnected) return;
  pickedAt = event.timeStamp;
  space.dispatchEvent(new Event("spacepick", { bubbles: true }));
});
// A pen has no `touchend`, so its click comes all the same.
board.addEventListener("click", (event) => event.timeStamp - pickedAt < CLICK_DELAY_MS && event.stopPropagation());
// The touch has done its work, so it must not also become a click, or open a menu.
for (const kind of ["touchend", "contextmenu"]) {
  board.addEventListener(kind, (event) => finger !== null && event.cancelable && event.preventDefault());
}
new ResizeObserver(measureSpaces).observe(board);
