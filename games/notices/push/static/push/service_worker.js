// Shows each push, and opens its page. It caches nothing, since a table must never be out of date.

const inSite = (path) => new URL(path, registration.scope).href;
const openPages = () => clients.matchAll({ type: "window", includeUncontrolled: true });

async function show({ title, body, url, tag, count }) {
  // Safari withdraws its permission unless every push shows a notification.
  await registration.showNotification(title, {
    body,
    tag,
    renotify: true,
    icon: inSite("static/push/icon-192.png"),
    badge: inSite("static/push/badge.png"),
    data: { url },
  });
  for (const page of await openPages()) page.postMessage("pushed");
  await navigator.setAppBadge?.(count).catch(() => {});
}

async function openPage(url) {
  const shown = (await openPages()).find((page) => page.url.split("#")[0] === url.split("#")[0]);
  await (shown ? shown.focus() : clients.openWindow(url));
}

addEventListener("install", () => skipWaiting());
addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(inSite(event.notification.data.url)));
});
