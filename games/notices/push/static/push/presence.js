// Tells the server while this match's page is in use, so that live play causes no push, and a push
// that was opened causes no mail.

import { facts, post } from "./server.js";
import { worker } from "./subscription.js";

const REPORT_MS = 20_000;
const { match } = document.getElementById("match-page").dataset;

let wasUsed = false;
let reportedAt = 0;

async function closeNotifications() {
  for (const shown of await (await worker)?.getNotifications?.({ tag: match }) ?? []) shown.close();
}

function report(hasLeft = false) {
  if (!("hasDevices" in facts)) return;
  post("push/visit/", { match, ...wasUsed && { used: "" }, ...hasLeft && { left: "" } }).catch(() => {});
  if (wasUsed) closeNotifications().catch(() => {});
  [wasUsed, reportedAt] = [false, Date.now()];
}

function arrive() {
  wasUsed = true;
  report();
}

function noteUse() {
  wasUsed = true;
  if (Date.now() - reportedAt > REPORT_MS) report();
}

for (const type of ["pointerdown", "pointermove", "keydown"]) addEventListener(type, noteUse, { capture: true, passive: true });
document.addEventListener("visibilitychange", () => (document.hidden ? report(true) : arrive()));
// A tap on a notification may only bring forward a window that was already on show.
addEventListener("focus", arrive);
if (!document.hidden) arrive();
