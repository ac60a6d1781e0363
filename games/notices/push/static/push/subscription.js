// This browser's push subscription.

import { facts, post } from "./server.js";

const SENT_ENDPOINT = `spyhop.endpoint ${facts.site}`;
// An iPad calls itself a Mac.
const IS_APPLE_TOUCH = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;

export const OBSTACLES = {
  insecure: "This site uses plain HTTP, and browsers allow notifications only over HTTPS. Its host can change that.",
  uninstalled: `On an iPhone or iPad, add ${document.documentElement.dataset.siteName} to the Home Screen first: tap Share, and then Add to Home Screen. Open it from there, and turn notifications on in Settings.`,
  unsupported: "This browser cannot get notifications. A private window often cannot, and an iPhone needs iOS 16.4 or later.",
  blocked: "Notifications from this site are blocked. Allow them in your browser’s settings for the site, and then reload this page.",
};

/** The service worker's registration once it is active, or null if there can be none. */
export const worker = navigator.serviceWorker?.register(`${facts.site}service-worker.js`)
  .then(() => navigator.serviceWorker.ready, () => null) ?? Promise.resolve(null);

/** What keeps this browser from getting pushes, as a key of OBSTACLES, or null. */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!(navigator.serviceWorker && window.PushManager && window.Notification)) {
    return IS_APPLE_TOUCH && !navigator.standalone ? "uninstalled" : "unsupported";
  }
  return Notification.permission === "denied" ? "blocked" : null;
}

function isForOurKey({ options }) {
  const key = btoa(String.fromCharCode(...new Uint8Array(options.applicationServerKey)));
  return key.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") === facts.key;
}

async function subscribe({ pushManager }) {
  const earlier = await pushManager.getSubscription();
  if (earlier && isForOurKey(earlier)) return earlier;
  await earlier?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: facts.key });
}

async function tellServer(subscription) {
  const { endpoint, keys } = subscription.toJSON();
  await post("push/subscribe/", { endpoint, ...keys, key: facts.key });
  localStorage.setItem(SENT_ENDPOINT, endpoint);
  Object.assign(facts, { subscription: "on", hasDevices: "" });
}

/** Ask for permission, which must follow a click, and subscribe. An error's message is for the player. */
export async function turnOn() {
  if (!obstacle()) await Notification.requestPermission();
  if (obstacle()) throw new Error(OBSTACLES[obstacle()]);
  if (Notification.permission !== "granted") throw new Error("Notifications stay off until you choose Allow when your browser asks.");
  await kept;
  // The server may have dropped an earlier subscription because its push service had ended it.
  const subscription = await worker.then(async (registration) => {
    await (await registration.pushManager.getSubscription())?.unsubscribe();
    return subscribe(registration);
  }).catch(() => {
    throw new Error("This browser could not reach its push service. A private window cannot, and some browsers have push switched off.");
  });
  await tellServer(subscription);
}

/** Bring a device's subscription into line with the browser's, which can change or end by itself. */
async function keepInStep() {
  if (!["on", "stale"].includes(facts.subscription) || !window.Notification || !window.PushManager) return;
  if (Notification.permission !== "granted") {
    await post("push/unsubscribe/");
    facts.subscription = "off";
    return;
  }
  const subscription = await subscribe(await worker);
  if (facts.subscription === "stale" || subscription.endpoint !== localStorage.getItem(SENT_ENDPOINT)) await tellServer(subscription);
}

// If it fails, the next page tries again.
export const kept = keepInStep().catch(() => {});
