// Offers notifications at a table, once a player has waited a while for someone else.

import { facts } from "./server.js";
import { obstacle, turnOn } from "./subscription.js";

const WAIT_MS = 8000;
const DAY_MS = 86_400_000;
// An offer that was ignored comes back after a day, and one that was declined after 90.
const [IGNORED_MS, DECLINED_MS] = [DAY_MS, 90 * DAY_MS];
const NOT_BEFORE = "spyhop.offerPushFrom";

const offer = () => document.getElementById("push-offer");
let timer = null;
// What the offer says while it is on show, which outlives an update of the page.
let shown = null;

function draw() {
  if (!offer()) return;
  offer().hidden = !shown;
  offer().querySelector("[data-push=accept]").hidden = Boolean(shown?.message);
  offer().querySelector("[role=status]").textContent = shown?.message ?? "";
}

function open() {
  const isPossible = [null, "uninstalled"].includes(obstacle());
  if (!isPossible || facts.subscription !== "off" || Date.now() < Number(localStorage.getItem(NOT_BEFORE))) return;
  localStorage.setItem(NOT_BEFORE, Date.now() + IGNORED_MS);
  shown = {};
  draw();
}

function follow() {
  if (offer()) timer ??= setTimeout(open, WAIT_MS);
  else [timer, shown] = [clearTimeout(timer), null];
  draw();
}

document.addEventListener("click", async ({ target }) => {
  const action = target.closest("#push-offer button")?.dataset.push;
  if (!action) return;
  localStorage.setItem(NOT_BEFORE, Date.now() + DECLINED_MS);
  shown = action === "close" ? null : await turnOn().then(
    () => ({ message: "Notifications are on. You can close the page." }),
    ({ message }) => ({ message }),
  );
  draw();
  (shown ? offer()?.querySelector("[data-push=close]") : document.getElementById("controls"))?.focus();
});
addEventListener("matchupdate", follow);
follow();
