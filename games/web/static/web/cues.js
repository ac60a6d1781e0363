// Drawing the table, and acting out the cues that lead from one frame to the next.
// Times are in milliseconds at normal speed.

import { sound } from "./sounds.js";

const STEP_MS = { hop: 250, sail: 180, fling: 750 };
const CONFETTI = 36;

const layer = document.getElementById("layer");
const stage = layer.closest(".stage");
// Cards and dials are shown in the dock, where they hide no piece.
const dock = document.querySelector(".dock") ?? stage;
const running = new Set();
let drawnLayer = null;

const pieces = () => [...layer.querySelectorAll("[data-piece]")];
const pieceNamed = (name) => pieces().find((piece) => piece.dataset.piece === name);
const matrixOf = (piece) => Array.from(piece.transform.baseVal).reduce((all, { matrix }) => all.multiply(matrix), new DOMMatrix());

/** Put a still on the board and the dials. */
export function draw(still) {
  if (still.layer !== drawnLayer) layer.innerHTML = drawnLayer = still.layer;
  document.querySelectorAll(".dial").forEach((dial, n) => {
    dial.dataset.value = dial.querySelector("b").textContent = still.dials[n].value ?? "";
    dial.querySelector("svg").innerHTML = still.dials[n].art;
  });
}

/** Stop whatever is moving. The `Actor` that was waiting for it throws an AbortError. */
export function stopActing() {
  for (const animation of running) animation.cancel();
  running.clear();
  document.querySelectorAll(".effect").forEach((effect) => effect.remove());
}

/** Lay something over the stage, centred on a piece, or else over the dock. */
function addEffect(kind, html, pieceName, parent = pieceName ? stage : dock) {
  const effect = Object.assign(document.createElement("div"), { className: `effect ${kind}`, innerHTML: html, ariaHidden: true });
  if (pieceName) Object.assign(effect.style, spotOf(pieceName));
  return parent.appendChild(effect);
}

function spotOf(pieceName) {
  const [piece, box] = [pieceNamed(pieceName)?.getScreenCTM(), stage.getBoundingClientRect()];
  return piece ? { left: `${piece.e - box.left}px`, top: `${piece.f - box.top}px` } : { left: "50%", top: "50%" };
}

export function throwConfetti() {
  for (let n = 0; n < CONFETTI; n++) {
    const scrap = addEffect("confetti", "", null, stage);
    Object.assign(scrap.style, { left: `${100 * Math.random()}%`, background: `hsl(${n * 47} 90% 60%)` });
    const fall = { top: ["-5%", "105%"], rotate: ["0deg", `${1000 * Math.random() - 500}deg`] };
    scrap.animate(fall, { duration: 1600 + 1200 * Math.random(), delay: 900 * Math.random() }).onfinish = () => scrap.remove();
  }
}

/** Acts out one frame. `pace` multiplies every time. If `isStill`, the time passes but nothing moves. */
export class Actor {
  constructor(frame, { pace, isStill = false, onDraw = () => {} }) {
    Object.assign(this, { frame, pace, isStill, onDraw });
  }

  async act() {
    for (const cue of this.frame.cues) await this[cue.kind](cue);
    this.arrive();
  }

  animate(element, keyframes, milliseconds, options = {}) {
    const animation = element.animate(this.isStill ? null : keyframes, { duration: milliseconds * this.pace, ...options });
    running.add(animation);
    animation.onfinish = () => options.fill || running.delete(animation);
    return animation.finished;
  }

  /** Animate something that the next cue does not wait for. */
  start(...parameters) {
    this.animate(...parameters).catch(() => {});
  }

  wait(milliseconds) {
    return this.animate(stage, null, milliseconds);
  }

  /** Draw the frame, once. Pieces that no cue has moved slide to their places. */
  arrive(milliseconds = 200) {
    if (this.hasArrived) return;
    this.hasArrived = true;
    const before = new Map(pieces().map((piece) => [piece.dataset.piece, this.moved?.[piece.dataset.piece] ?? matrixOf(piece)]));
    stopActing();
    draw(this.frame);
    this.onDraw();
    for (const piece of pieces()) {
      const transform = [before.get(piece.dataset.piece), matrixOf(piece)].map((matrix) => matrix?.toString());
      if (transform[0] && transform[0] !== transform[1]) this.start(piece, { transform }, milliseconds, { easing: "ease-in-out" });
    }
  }

  sound({ name }) {
    sound(name);
  }

  slide() {
    this.arrive(450);
    return this.wait(450);
  }

  async travel({ piece: name, gait, points }) {
    const piece = pieceNamed(name);
    if (!piece) return;
    layer.append(piece);
    const { a, b, c, d, e, f } = this.moved?.[name] ?? matrixOf(piece);
    const standing = ([x, y]) => new DOMMatrix([a, b, c, d, x, y]);
    const pose = (point, size = 1, degrees = 0) => ({ transform: `${standing(point)} scale(${size}) rotate(${degrees}deg)` });
    const stops = [[e, f], ...points];
    const height = piece.getBBox().height * Math.hypot(c, d);
    const above = ([x0, y0], [x1, y1], lift) => [(x0 + x1) / 2, (y0 + y1) / 2 - lift * height];
    const move = (keyframes, milliseconds) => this.animate(piece, keyframes, milliseconds, { easing: "ease-in-out", fill: "forwards" });
    if (gait === "hop") {
      for (const [n, to] of points.entries()) {
        await move([pose(stops[n]), pose(above(stops[n], to, 0.4), 1.3), pose(to)], STEP_MS.hop);
        sound(gait);
      }
    } else {
      sound(gait);
      const [from, to] = [stops[0], stops.at(-1)];
      const milliseconds = gait === "fling" ? STEP_MS.fling : STEP_MS.sail * (points.length + 1);
      this.stretchRopes(name, stops, milliseconds);
      if (gait === "fling") await move([pose(from), pose(above(from, to, 1), 1.7, 180), pose(to, 1, 360)], milliseconds);
      else await move(stops.map((stop, n) => pose(stop, 1, n % points.length && (n % 2 ? 7 : -7))), milliseconds);
    }
    this.moved = { ...this.moved, [name]: standing(stops.at(-1)) };
  }

  /** Turn and stretch each rope of a piece about its other end, so that it follows the piece. */
  stretchRopes(name, stops, milliseconds) {
    for (const rope of layer.querySelectorAll("[data-ties]")) {
      const ends = rope.dataset.ties.split("|");
      if (!ends.includes(name)) continue;
      const { e, f } = matrixOf(pieceNamed(ends.find((end) => end !== name)));
      const reaches = stops.map(([x, y]) => [Math.atan2(y - f, x - e), Math.hypot(x - e, y - f)]);
      const [[angle, length]] = reaches;
      const transform = reaches.map(([to, reach]) => {
        const shortestTurn = Math.atan2(Math.sin(to - angle), Math.cos(to - angle));
        return `translate(${e}px, ${f}px) rotate(${angle + shortestTurn}rad) scaleX(${reach / length}) rotate(${-angle}rad) translate(${-e}px, ${-f}px)`;
      });
      this.start(rope, { transform }, milliseconds, { easing: "ease-in-out", fill: "forwards" });
    }
  }

  async throw({ art, origin, target }) {
    const [from, to] = [spotOf(origin), spotOf(target)];
    const gap = (side) => parseFloat(to[side]) - parseFloat(from[side]);
    const thing = addEffect("thrown", art, target);
    thing.style.rotate = `${Math.atan2(gap("top"), gap("left"))}rad`;
    await this.animate(thing, [from, to], 550, { easing: "ease-in" });
    thing.remove();
  }

  async hit({ piece: name, amount }) {
    this.arrive();
    const number = addEffect(amount < 0 ? "loss" : "gain", amount < 0 ? `−${-amount}` : `+${amount}`, name);
    const piece = pieceNamed(name);
    if (piece && amount < 0) this.start(piece, { transform: [0, -16, 14, -9, 0].map((turn) => `${matrixOf(piece)} rotate(${turn}deg)`) }, 450);
    await this.animate(number, { scale: [0.3, 1.3, 1, 1, 1], marginTop: ["0", "-32px", "-34px", "-36px"] }, 850);
    number.remove();
  }

  async ripple({ piece }) {
    // A piece that is about to travel must stay where it is.
    if (this.frame.cues.at(-1).kind !== "travel") this.arrive();
    const ring = addEffect("ripple", "", piece);
    await this.animate(ring, { scale: [0.4, 1.5], opacity: [1, 0.1] }, 330, { iterations: 2 });
    ring.remove();
  }

  async card({ art }) {
    // Whoever has just chosen a card does not need to be shown it.
    if (this.frame.is_own) return;
    const card = addEffect("held-up", art);
    await this.animate(card, { scale: [0.1, 1] }, 250, { easing: "ease-out" });
    await this.wait(800);
    card.remove();
  }

  async spin({ dial: n }) {
    const dial = addEffect("spun", `${this.frame.art}<svg class="art" viewBox="0 0 200 200">${this.frame.dials[n].art}</svg><b></b>`);
    sound("spin");
    const part = dial.querySelector(".needle, .die");
    const sizes = part.matches(".die") ? [0.4, 1.15, 0.85, 1] : [1, 1];
    await this.animate(part, { rotate: ["-900deg", "0deg"], scale: sizes }, 520, { easing: "ease-out" });
    dial.querySelector("b").textContent = this.frame.dials[n].value;
    await this.wait(330);
    dial.remove();
  }
}
