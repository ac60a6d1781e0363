// Keeps the match page in step with the server. It never shows a move as played before the server has it.

import "./own_piece.js";
import "./zoom.js";
import { replaceParts } from "./parts.js";
import { play } from "./playback.js";
import { reset } from "./move_picker.js";
import { startClocks } from "./clocks.js";
import { markUnread } from "./drawers.js";
import { currentNotice, tell } from "./notices.js";
import { readChips } from "./seats.js";

const WAIT_SECONDS = 25;
const SEND_TIMEOUT_MS = 10_000;
const HIDDEN_PAUSE_MS = 10_000;
// Spectators ask again while the move is acted out, and not all at once, while others still wait to hear of it.
const spectatorPause = () => 100 + 400 * Math.random();
const OFFLINE = "The connection is lost, so this page may be out of date. Trying again…";
const UNANSWERED = "The server did not answer, so that may not have gone through. Checking…";
const CHECKED = "The server did not answer at first. The page now shows what it has.";

const byId = (id) => document.getElementById(id);
const page = byId("match-page");
const talkForm = byId("say");
let { version, mark } = page.dataset;
let listening = new AbortController();
// The forms that are being sent, in order. Only lines of talk wait behind another form, or let one wait.
const outbox = [];
let presses = 0;
let wake = () => {};

const pause = (milliseconds) => new Promise((resolve) => {
  wake = resolve;
  setTimeout(resolve, milliseconds);
});

function announce(lines) {
  if (!lines.length) return;
  byId("news").replaceChildren(Object.assign(document.createElement("p"), { textContent: lines.join(" ") }));
}

function showTitle() {
  const title = `${byId("headline").textContent} · ${page.dataset.name} · ${document.documentElement.dataset.siteName}`;
  // The tab must not tell the result while the last moves are still being shown.
  if (!document.body.matches(".result-pending") && !document.title.endsWith(title)) document.title = title;
}

function apply(update) {
  const focused = document.activeElement;
  const lastLine = Number(byId("talk").querySelector("li:last-child")?.dataset.line ?? 0);
  const news = [...update.news ?? []];
  const audience = byId("channels")?.querySelector(":checked")?.id;
  ({ version, mark } = update);
  replaceParts(update.parts);
  if (byId(audience)) byId(audience).checked = true;
  markUnread();
  if (update.news) {
    readChips();
    play(update);
    reset();
    startClocks();
    showTitle();
    news.push(`${byId("headline").textContent}.`);
    dispatchEvent(new CustomEvent("matchupdate", { detail: update }));
  }
  const fresh = [...byId("talk").querySelectorAll("li")].filter((line) => line.dataset.line > lastLine);
  announce([...news, ...fresh.map((line) => line.querySelector(".said").textContent)]);
  if (!focused.isConnected) (focused.id && byId(focused.id) || byId("controls")).focus({ preventScroll: true });
}

async function fetchUpdate(address, options) {
  const response = await fetch(address, options);
  // Signed out, or no longer allowed here: the page itself will say which.
  if (response.redirected || [403, 404].includes(response.status)) location.reload();
  if (!response.ok) throw new Error(`HTTP ${response.status}`, { cause: await response.json() });
  return response.json();
}

/** Send a form's fields, and show the answer. Return whether they were accepted. */
async function post(form, address, body) {
  body.set("version", version);
  body.set("mark", mark);
  // The page is not loaded again, so this tells the server that the same words are a new press.
  body.set("press", ++presses);
  try {
    const update = await fetchUpdate(address, { method: "POST", body, signal: AbortSignal.timeout(SEND_TIMEOUT_MS) });
    if (!update.refused && form !== talkForm) clearSentText(form, body);
    apply(update);
    tell(update.notice, update.refused);
    return !update.refused;
  } catch ({ cause }) {
    tell(cause?.code === "disk_full" ? cause.detail : UNANSWERED);
    // Ask for the whole page again, whatever became of the request.
    version = 0;
    return false;
  }
}

function clearSentText(form, body) {
  for (const field of form.elements) {
    if (field.type === "text" && field.value === body.get(field.name)) field.value = "";
  }
}

async function send(form, submitter) {
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const body = new URLSearchParams(new FormData(form, submitter));
  listening.abort();
  form.setAttribute("aria-busy", true);
  const answer = Promise.resolve(outbox.at(-1)?.answer).then(() => post(form, address, body));
  outbox.push({ form, answer });
  const isAccepted = await answer;
  outbox.shift();
  dispatchEvent(new Event("controlschange"));
  if (!outbox.some((sending) => sending.form === form)) form.removeAttribute("aria-busy");
  wake();
  return isAccepted;
}

/** Send a line of talk. The field is free for the next at once, and gets the line back if it fails. */
async function say() {
  const field = talkForm.elements.text;
  const line = field.value;
  if (!line.trim()) return;
  const answer = send(talkForm);
  field.value = "";
  if (!await answer) field.value = `${line} ${field.value}`.trim();
}

async function listen() {
  for (let failures = 0; ; ) {
    while (outbox.length) await pause(100);
    listening = new AbortController();
    const { signal } = listening;
    // A browser has few connections to a site, so a hidden tab must not hold one.
    const wait = document.hidden || failures ? 0 : WAIT_SECONDS;
    // A connection can die without a word, as when a phone changes network.
    const deadline = setTimeout(() => listening.abort(), (wait + 5) * 1000);
    try {
      const query = new URLSearchParams({ version, mark, wait });
      const update = await fetchUpdate(`${page.dataset.updates}?${query}`, { signal });
      if (!signal.aborted) apply(update);
      if (currentNotice() === OFFLINE) tell(null);
      if (currentNotice() === UNANSWERED && !signal.aborted) tell(CHECKED, false);
      failures = 0;
      if (document.hidden) await pause(HIDDEN_PAUSE_MS);
      else if (update.news && !talkForm) await pause(spectatorPause());
    } catch {
      if (!signal.aborted) {
        if (++failures > 2 && !currentNotice()) tell(OFFLINE);
        await pause(failures < 100 ? 300 : 3000);
      }
    }
    clearTimeout(deadline);
  }
}

document.addEventListener("submit", (event) => {
  if (!("live" in event.target.dataset)) return;
  event.preventDefault();
  if (event.target === talkForm) say();
  else if (outbox.every(({ form }) => form === talkForm)) send(event.target, event.submitter);
});
document.addEventListener("change", async ({ target: { form, value } }) => {
  if (!form || !("sendsItself" in form.dataset)) return;
  while (outbox.length) await new Promise((resolve) => setTimeout(resolve, 50));
  form.elements.choice.value = value;
  send(form);
});
document.addEventListener("click", ({ target }) => {
  const move = target.closest("[data-append]")?.dataset.append;
  if (!move) return;
  byId("planned").value = [byId("planned").value.trim(), move].filter(Boolean).join(", ");
  dispatchEvent(new Event("controlschange"));
});
addEventListener("playbackframe", showTitle);
document.addEventListener("visibilitychange", () => {
  listening.abort();
  wake();
});

// A second Enter finds the field empty, which needs no complaint.
if (talkForm) talkForm.noValidate = true;
reset();
startClocks();
listen();
// On a slow network, an order can be chosen before this script has come.
document.querySelector("[data-sends-itself] :checked:not([checked])")?.dispatchEvent(new Event("change", { bubbles: true }));
