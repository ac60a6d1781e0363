// Keeps the count of matches that wait on you in the tab's title, on the app's badge, and on the
// link to the next one.

import { facts } from "./server.js";

const REFRESH_MS = 15_000;
const COUNT = /^\(\d+\) /;

let count = Number(facts.count ?? 0);
let lastRequest = 0;

function showCount() {
  const title = (count ? `(${count}) ` : "") + document.title.replace(COUNT, "");
  if (document.title !== title) document.title = title;
}

const showBadge = () => navigator.setAppBadge?.(count).catch(() => {});

function showNextMatch(first) {
  const link = document.getElementById("next-link");
  if (!link) return;
  const next = first.find((path) => path !== location.pathname);
  link.hidden = !next;
  if (next) link.href = next;
}

async function refresh() {
  const request = ++lastRequest;
  const answer = await fetch(`${facts.site}waiting/`).then((response) => response.json()).catch(() => null);
  if (request !== lastRequest || !answer?.first) return;
  count = answer.count;
  showCount();
  showBadge();
  showNextMatch(answer.first);
}

showBadge();
if (facts.count) {
  // The match page writes its own title.
  new MutationObserver(showCount).observe(document.querySelector("title"), { childList: true });
  // Not a long poll: a browser has few connections to a site, and hidden tabs need this most.
  setInterval(refresh, REFRESH_MS);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  navigator.serviceWorker?.addEventListener("message", refresh);
  navigator.serviceWorker?.startMessages();

  const turnMark = () => document.querySelector("[data-waits-on-you]")?.dataset.waitsOnYou;
  let shownMark = turnMark();
  addEventListener("matchupdate", () => {
    if (turnMark() !== shownMark) refresh();
    shownMark = turnMark();
  });
}
