// The variant editor. The server makes every edit and draws the result, so this knows no rule.
//
// The page's address is always the last drawn board, the fields, and the taps since, in order.
// Fetching it changes nothing, so it is safe to ask again, and a reload loses no tap.

import { morph } from "./refresh.js";

const RETRY_MS = 2000;
const PLAYTEST_POLL_MS = 2000;
const ANSWER_MS = 20_000;

const form = document.getElementById("editor");
const page = form.getAttribute("action");
let isAsking = false;
let timer;

function address() {
  const entries = new URLSearchParams(new FormData(form));
  for (const name of ["csrfmiddlewaretoken", "pasted"]) entries.delete(name);
  return `${page}?${entries}`;
}

function showSelectedSpace() {
  const strip = form.querySelector(".strip");
  const space = strip?.querySelector("[aria-pressed=true]");
  if (!space) return;
  // Only if it is out of sight, or the strip would move under a finger that has just tapped it.
  const left = space.offsetLeft - strip.scrollLeft;
  if (left < 0 || left + space.offsetWidth > strip.clientWidth) strip.scrollLeft += left - (strip.clientWidth - space.offsetWidth) / 2;
}

async function answerTo(asked) {
  const response = await fetch(asked, { signal: AbortSignal.timeout(ANSWER_MS) }).catch(() => null);
  const text = response?.ok && (await response.text().catch(() => ""));
  const answer = new DOMParser().parseFromString(text || "", "text/html");
  return answer.getElementById("editor") && answer;
}

function pollWhileBotsPlay() {
  if (form.querySelector("[data-running]")) timer = setTimeout(redraw, PLAYTEST_POLL_MS);
}

/** Ask for one drawing at a time, until the page shows all that has been entered. */
async function redraw() {
  if (isAsking) return;
  clearTimeout(timer);
  isAsking = true;
  const [asked, sent] = [address(), form.querySelectorAll("input[name=do]")];
  const answer = await answerTo(asked);
  const isBehind = address() !== asked;
  isAsking = false;
  document.getElementById("offline").hidden = Boolean(answer);
  if (!answer) return void (timer = setTimeout(redraw, RETRY_MS));
  for (const tap of sent) tap.remove();
  for (const part of form.querySelectorAll("[data-redrawn]")) morph(part, answer.getElementById(part.id));
  if (sent.length) showSelectedSpace();
  form.toggleAttribute("data-behind", isBehind);
  if (isBehind) redraw();
  else pollWhileBotsPlay();
}

function noteChange() {
  document.getElementById("refusal")?.remove();
  redraw();
  history.replaceState(null, "", address());
}

form.addEventListener("input", ({ target }) => target.name !== "pasted" && noteChange());

// A refusal is the answer to a POST, which has no address of its own to reload.
if (document.getElementById("refusal")) history.replaceState(null, "", address());
showSelectedSpace();
if (form.hasAttribute("data-behind")) noteChange();
else pollWhileBotsPlay();
