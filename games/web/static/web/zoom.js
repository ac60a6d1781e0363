// Fitting the board to the screen, and enlarging it.

const board = document.getElementById("board");
const layer = document.getElementById("layer");
const zoom = document.getElementById("zoom");
const isUpright = matchMedia("(max-width: 40rem) and (orientation: portrait)");
const [left, top, width, height] = board.getAttribute("viewBox").split(" ").map(Number);

// A long board lies along a phone's longer side.
function fitToScreen() {
  const turned = isUpright.matches && width > 1.5 * height;
  const box = turned ? [top, -left - width, height, width] : [left, top, width, height];
  board.classList.toggle("turned", turned);
  board.setAttribute("viewBox", box.join(" "));
  document.getElementById("turning").setAttribute("transform", turned ? "rotate(-90)" : "");
}

function toggleZoom() {
  const porthole = document.getElementById("porthole");
  // At least twice as large, and large enough to read however many spaces there are.
  const wanted = Math.max(2 * board.clientWidth, 0.5 * board.viewBox.baseVal.width);
  porthole.style.setProperty("--zoomed-width", `${wanted}px`);
  const isZoomed = porthole.classList.toggle("zoomed");
  zoom.setAttribute("aria-pressed", isZoomed);
  if (isZoomed) porthole.tabIndex = 0;
  else porthole.removeAttribute("tabindex");
  const lit = [...board.querySelectorAll(".lit")];
  const box = (lit[lit.length >> 1] ?? layer.lastElementChild)?.getBoundingClientRect();
  const frame = porthole.getBoundingClientRect();
  if (box) porthole.scrollBy(box.x - frame.x - frame.width / 2, box.y - frame.y - frame.height / 2);
}

zoom.hidden = false;
zoom.addEventListener("click", toggleZoom);
isUpright.addEventListener("change", fitToScreen);
fitToScreen();
