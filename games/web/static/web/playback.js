// Playing the frames that the server sends one after another, at a pace that a person can follow.

import { Actor, draw, stopActing, throwConfetti } from "./cues.js";
import { recall, remember } from "./remembered.js";
import { showMute, sound } from "./sounds.js";
import { fitStory } from "./story.js";

const PACES = { slow: 1.6, normal: 1, fast: 0.45, instant: 0 };
const OWN_MOVE_PACE = 0.55;
const PAUSE_MS = 140;
const NEW_TURN_PAUSE_MS = 250;
// A longer queue is played faster, and one that is too long loses its oldest frames.
const UNHURRIED_FRAMES = 20;
const MOST_FRAMES = 60;
// With less than this on the viewer's clock, the other seats' moves are not played.
const SHORT_CLOCK_SECONDS = 180;
const MOST_MATCHES_REMEMBERED = 100;
// The table is shown as it stands if the turns to open with take longer than this to come.
const OPENING_TIMEOUT_MS = 3000;

const byId = (id) => document.getElementById(id);
const isOver = () => Boolean(document.querySelector(".ending"));
const isAwaited = () => Boolean(document.querySelector("[data-awaited]"));
const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)");
const chosenPace = () => PACES[speed];
const isClockShort = () => document.querySelector("#status .clock")?.dataset.seconds < SHORT_CLOCK_SECONDS;
const isPlaybackOff = () => !chosenPace() || wantsStillness.matches;
const page = byId("match-page");

// The frame that is being played is first in the queue. `shown` is on the board, and `present` is the server's latest.
const queue = [];
let shown = null;
let present = null;
let actor = null;
let speed = recall("speed") in PACES ? recall("speed") : "normal";
let hasEndBeenShown = isOver();
let hasTurnBeenShown = isAwaited();
// Whether the viewer left each of these open, which outlives an update.
const isOpen = { recent: false, places: true };

/** Put each drawing in the place of its number, and give each frame the still that it starts from. */
function unpack({ drawings, first, frames, last }) {
  const withArt = (thing) => ({ ...thing, art: drawings[thing.art] ?? "" });
  const stills = [first, ...frames, last].map((still) => ({
    ...withArt(still),
    layer: still.layer.map((number) => drawings[number]).join(""),
    dials: still.dials.map(withArt),
    badges: still.badges.map(withArt),
    cues: still.cues?.map(withArt),
  }));
  return { frames: stills.slice(1, -1).map((frame, n) => ({ ...frame, before: stills[n] })), last: stills.at(-1) };
}

/** Bring the rest of the page into step with the board. */
function showProgress() {
  const [frame] = queue;
  const { classList } = document.body;
  classList.remove("opening");
  classList.toggle("catching-up", Boolean(frame));
  classList.toggle("watching", queue.some((one) => !one.is_own));
  classList.toggle("result-pending", Boolean(frame) && isOver());
  for (const mark of byId("trails")?.children ?? []) mark.classList.toggle("to-come", mark.dataset.seq > shown.seq);
  if (frame) {
    byId("headline").parentElement.dataset.shown = frame.heading;
    byId("caption").firstChild.innerHTML = frame.art;
    // A dial's sentence would say where it stops before it does.
    byId("caption").lastChild.textContent = frame.cues[0].kind === "spin" ? frame.heading : frame.caption;
  } else fitStory();
  const { gauges, progress, places, badges } = shown;
  dispatchEvent(new CustomEvent("playbackframe", { detail: { gauges, progress, places, badges, seat: frame?.seat ?? null, isLast: !frame } }));
}

function noteShown(still) {
  shown = still;
  showProgress();
}

async function playQueue() {
  try {
    while (queue.length) {
      const [frame] = queue;
      const hurry = Math.max(1, queue.length / UNHURRIED_FRAMES);
      const pace = (chosenPace() || PACES.normal) * (frame.is_own ? OWN_MOVE_PACE : 1) / hurry;
      const isNewTurn = shown?.seat !== frame.seat;
      actor = new Actor(frame, { pace, isStill: wantsStillness.matches, onDraw: () => noteShown(frame) });
      draw(frame.before);
      noteShown(frame.before);
      if (!frame.is_own) await actor.wait(isNewTurn ? NEW_TURN_PAUSE_MS : 0);
      await actor.act();
      await actor.wait(PAUSE_MS);
      queue.shift();
    }
  } catch (error) {
    if (error.name === "AbortError") return;
    reportError(error);
  }
  skip();
}

function stop() {
  queue.length = 0;
  actor = null;
  stopActing();
}

/** Jump to the present position. */
function skip() {
  if (!present) return;
  if (actor) stop();
  const hadFocus = document.activeElement === byId("skip");
  draw(present);
  noteShown(present);
  if (hadFocus) byId("show-again").focus();
  if (isOver() && !hasEndBeenShown) celebrate();
  if (isAwaited() && !hasTurnBeenShown) sound("turn");
  [hasEndBeenShown, hasTurnBeenShown] = [isOver(), isAwaited()];
}

function celebrate() {
  sound(document.querySelector(".ending").dataset.sound);
  if (document.querySelector("[data-confetti]") && !wantsStillness.matches) throwConfetti();
}

/** Leave out the viewer's own steps that the board already shows, because they were laid out. */
function withoutLaidOut(frames) {
  const laidOut = [...document.querySelectorAll(".laid-out #previews [data-piece]")];
  const isLaidOut = ({ is_own, cues, layer }) => is_own && cues.some(({ kind }) => kind === "travel")
    && laidOut.every((piece) => layer.includes(piece.getAttribute("transform")));
  return laidOut.length ? frames.slice(frames.findIndex(isLaidOut) + 1) : frames;
}

/** Remember how far this browser has shown the match, and return how far it had shown it before. */
function rememberShown(version) {
  const { [page.dataset.match]: before, ...others } = recall("shown") ?? {};
  const kept = Object.entries(others).slice(1 - MOST_MATCHES_REMEMBERED);
  remember("shown", { ...Object.fromEntries(kept), [page.dataset.match]: version });
  return before;
}

/** The frames that follow an event, or null. The page says so itself when the server cannot be reached. */
function fetchAnimation(after, options) {
  return fetch(`${page.dataset.animation}?version=${after}`, options)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}

/** Open with the turns since the viewer's last that this browser has not shown. */
async function rewindToUnseen() {
  const version = Number(page.dataset.version);
  const seen = rememberShown(version);
  const after = Math.max(seen ?? 0, byId("show-again").dataset.after);
  const isOldNews = after >= version || byId("show-again").disabled || (isOver() && !seen);
  if (isOldNews || isPlaybackOff() || isClockShort() || document.hidden) return;
  hasEndBeenShown = false;
  document.body.classList.add("opening", "watching");
  const update = await fetchAnimation(after, { signal: AbortSignal.timeout(OPENING_TIMEOUT_MS) });
  // If the match has gone on meanwhile, match.js brings the news.
  if (present) return;
  if (update?.animation.last.seq === version) return play(update);
  hasEndBeenShown = isOver();
  document.body.classList.remove("opening", "watching");
}

/** Play an update's frames after any that are waiting. Its parts must be in the page already. */
export function play({ animation }) {
  const { frames: all, last } = unpack(animation);
  const frames = withoutLaidOut(all);
  present = last;
  rememberShown(last.seq);
  hasTurnBeenShown &&= isAwaited();
  showMute();
  for (const id in isOpen) byId(id)?.toggleAttribute("open", isOpen[id]);
  const wouldCostTime = isClockShort() && [...queue, ...frames].some((frame) => !frame.is_own);
  const isUnwanted = frames.length && isPlaybackOff();
  if (wouldCostTime || isUnwanted || document.hidden) return skip();
  // The viewer's own move answers at once, whatever was still to be shown.
  if (all[0]?.is_own && queue.some((frame) => !frame.is_own)) stop();
  queue.push(...frames);
  queue.splice(1, queue.length - MOST_FRAMES);
  if (actor) showProgress();
  else playQueue();
}

async function showAgain(button) {
  const update = await fetchAnimation(button.dataset.after);
  if (!update) return;
  const { frames, last } = unpack(update.animation);
  const hadFocus = document.activeElement === byId("show-again");
  present ??= last;
  stop();
  byId("recent").open = false;
  queue.push(...frames.filter(({ seq }) => seq <= present.seq).map((frame) => ({ ...frame, is_own: false })));
  playQueue();
  if (hadFocus) byId("skip").focus();
}

/** For the replay: act an event out if it follows the one on the board, or else slide to it. */
export async function show(animation) {
  const { frames: [frame], last } = unpack(animation);
  const seqOnBoard = shown?.seq ?? Number(byId("at").defaultValue);
  const isNext = frame?.before.seq === seqOnBoard && !wantsStillness.matches;
  stopActing();
  shown = last;
  if (isNext) draw(frame.before);
  const options = { pace: chosenPace(), isStill: wantsStillness.matches };
  await new Actor(isNext ? frame : { ...last, cues: [] }, options).act().catch((error) => {
    if (error.name !== "AbortError") throw error;
  });
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#show-again")) showAgain(byId("show-again"));
  // While the others' moves play, the stage and the dock are covered, so a touch reaches nothing in them.
  if (target.closest("#skip") || (target.matches(".stage, .dock") && document.body.matches(".watching"))) {
    skip();
    dispatchEvent(new Event("controlschange"));
  }
  if (target.closest("#places summary")) byId("controls").focus();
});
document.addEventListener("toggle", ({ target }) => {
  if (target.id in isOpen) isOpen[target.id] = target.open;
}, { capture: true });
document.addEventListener("keydown", (event) => {
  const isAtControls = event.target.closest(".stage, .dock") && !event.target.matches("input, textarea");
  if (!document.body.matches(".watching") || !(isAtControls || event.key === "Escape")) return;
  skip();
  // The key has done its job, and must not also pick a space or take back a step.
  event.stopPropagation();
  if (["Enter", " "].includes(event.key)) event.preventDefault();
}, { capture: true });
document.addEventListener("visibilitychange", () => actor && skip());

if (page) rewindToUnseen();
page?.classList.add("ready");
if (byId("speed")) {
  byId("speed").value = speed;
  byId("speed").addEventListener("change", ({ target }) => remember("speed", speed = target.value));
}
