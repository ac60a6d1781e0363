// Enlarging a board that is too large to read when it is fitted to the screen.

// In pixels on the screen for each pixel of the artwork.
const LEAST_SCALE = 0.17;
const ZOOMED_SCALE = 0.6;

const board = document.getElementById("board");
const porthole = document.getElementById("porthole");
const zoom = document.getElementById("zoom");
const { width, height } = board.viewBox.baseVal;

function offerZoom() {
  const scale = Math.min(porthole.offsetWidth / width, porthole.offsetHeight / height);
  zoom.hidden = scale >= LEAST_SCALE && !porthole.classList.contains("zoomed");
}

function toggleZoom() {
  porthole.style.setProperty("--zoomed-width", `${ZOOMED_SCALE * width}px`);
  const isZoomed = porthole.classList.toggle("zoomed");
  zoom.setAttribute("aria-pressed", isZoomed);
  if (isZoomed) porthole.tabIndex = 0;
  else porthole.removeAttribute("tabindex");
  const lit = [...board.querySelectorAll(".lit")];
  const box = (lit[lit.length >> 1] ?? board.querySelector("[data-piece]"))?.getBoundingClientRect();
  const frame = porthole.getBoundingClientRect();
  if (box) porthole.scrollBy(box.x - frame.x - frame.width / 2, box.y - frame.y - frame.height / 2);
}

zoom.addEventListener("click", toggleZoom);
new ResizeObserver(offerZoom).observe(porthole);
