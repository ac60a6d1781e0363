// Drawing frames that the server made, and sliding pieces from one to the next.

const MOST_FRAME_MS = 600;
const MOST_BEHIND_MS = 2800;

const layer = document.getElementById("layer");
const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)");

const queue = [];
let caughtUpAt = 0;
let timer = null;

const placeOf = (piece) => piece.getAttribute("transform").replace(/\((.+?),(.+?)\)/, "($1px,$2px)");

function showDial(dial, { value, art }, duration) {
  const isNew = value && String(value) !== dial.dataset.value;
  dial.dataset.value = dial.querySelector("b").textContent = value ?? "";
  dial.querySelector("svg").innerHTML = art;
  if (isNew && duration) {
    const whirl = { transform: ["rotate(-360deg)", "rotate(0)"] };
    dial.querySelector(".needle, .die").animate(whirl, { duration, easing: "ease-out" });
  }
}

export function show(frame, milliseconds = 0) {
  const duration = wantsStillness.matches ? 0 : milliseconds;
  const pieces = () => [...layer.querySelectorAll("[data-piece]")];
  const before = new Map(pieces().map((piece) => [piece.dataset.piece, placeOf(piece)]));
  layer.innerHTML = frame.layer;
  for (const piece of duration ? pieces() : []) {
    const [from, to] = [before.get(piece.dataset.piece), placeOf(piece)];
    if (from && from !== to) piece.animate({ transform: [from, to] }, { duration, easing: "ease-in-out" });
  }
  document.querySelectorAll(".dial").forEach((dial, n) => showDial(dial, frame.dials[n], duration));
  const caption = document.getElementById("caption");
  if (!caption) return;
  caption.textContent = frame.caption;
  caption.hidden = !frame.caption;
}

function showNext() {
  const pause = Math.min(MOST_FRAME_MS, (caughtUpAt - performance.now()) / queue.length);
  const frame = queue.shift();
  timer = frame ? setTimeout(showNext, pause) : null;
  if (frame) show(frame, Math.max(0, pause * 0.85));
  if (!queue.length) document.body.classList.remove("catching-up");
}

/** Show frames one after another, and end on `last`. Choices are dimmed until then. */
export function play({ frames, last }) {
  if (queue.at(-1)?.caption === "") queue.pop();
  queue.push(...frames, last);
  caughtUpAt = performance.now() + MOST_BEHIND_MS;
  document.body.classList.toggle("catching-up", queue.length > 3);
  if (wantsStillness.matches || document.hidden) catchUp();
  else if (!timer) showNext();
}

/** Jump to the present position. */
function catchUp() {
  if (queue.length) show(queue.splice(0).at(-1));
  clearTimeout(timer);
  timer = null;
  document.body.classList.remove("catching-up");
}

// Whoever touches the page does not want to wait for the animation.
for (const kind of ["pointerdown", "keydown"]) {
  document.addEventListener(kind, ({ target }) => target.closest(".stage, .dock") && catchUp());
}
