/**
 * The service worker of the server's own pages. It keeps what the lessons, practice and puzzles need, for when there is no line,
 * and shows a club's notifications.
 * The server puts `SITE` in front of it (web/pages/offline.py), so each build has a worker of its own.
 * The API, sockets, frames and pages that are not Lucie's never pass through it.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Another Lucie may live under another path of this origin. */
const PREFIX = `lucie ${scope} `;
const CACHE = PREFIX + SITE.version;
/** For so long, a page that works without the server waits for it. */
const PATIENCE = 4000;

async function install() {
  const cache = await caches.open(CACHE);
  try {
    await cache.addAll([SITE.app, SITE.notice, ...SITE.files]);
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await worker.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  // A tab of the last build may still be open, so its files stay until the next upgrade.
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
  for (const client of await worker.clients.matchAll()) client.postMessage({ build: SITE.build });
}

/** A path as the server mends it (web/paths.py): `Practice/` and `practice).` are both `practice`. @param {string} path */
function tidy(path) {
  const decoded = new URLSearchParams(`p=${path.replace(/[+&]/g, encodeURIComponent)}`).get("p") ?? "";
  return decoded.toLowerCase().replace(/^\/+|[^\p{L}\p{N}]+$/gu, "");
}

/** The server's page if it answers, else the kept one. @param {Request} request @param {string} path */
async function page(request, path) {
  // A seed keeps its case and its punctuation.
  const isDeal = /^deal(\/|$)/.test(path);
  const playable = isDeal || /^(learn|practice|puzzles(\/[\w-]+)?)$/.test(tidy(path));
  const answer = fetch(request);
  const slow = new Promise((giveUp) => playable && setTimeout(giveUp, PATIENCE));
  const response = await Promise.race([answer, slow]).catch(() => {});
  // While the server is down, proxies answer with many codes from 500 up.
  if (response instanceof Response && response.status < 500) return response;
  if (playable && !isDeal && path !== tidy(path))
    return Response.redirect(scope + tidy(path) + new URL(request.url).search);
  const kept = playable ? SITE.app : SITE.notice;
  return (await caches.match(kept, { cacheName: CACHE, ignoreVary: true })) ?? answer;
}

/** Whether this build or the last may have kept a file. A shared file's name changes with its contents. @param {string} path */
function mayBeKept(path) {
  const name = /^static\/[0-9a-f]{10}\/(.+)/.exec(path)?.[1];
  return name && (name.startsWith("chunk-") || SITE.files.includes(`static/${SITE.build}/${name}`));
}

/** A file's address holds its build's digest, so a kept one is never out of date. @param {Request} request */
const file = async (request) =>
  (await caches.match(request, { ignoreSearch: true, ignoreVary: true })) ?? fetch(request);

/** A message that comes twice takes the place of the first. @param {Record<"title" | "body" | "url" | "stop", string>} message */
function notify({ title, body, url, stop }) {
  const actions = [{ action: "stop", title: stop }];
  const options = { body, actions, data: url, tag: url + body, icon: `static/${SITE.build}/icons/192.png` };
  return worker.registration.showNotification(title, options);
}

/** A new window, since an open one may be in the middle of a race. @param {NotificationEvent} event */
async function answer({ action, notification }) {
  notification.close();
  if (action === "stop") await (await worker.registration.pushManager.getSubscription())?.unsubscribe();
  else await worker.clients.openWindow(notification.data);
}

worker.addEventListener("push", (event) => event.waitUntil(notify(event.data?.json())));
worker.addEventListener("notificationclick", (event) => event.waitUntil(answer(event)));
worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).replace(/[?#].*/, "");
  if (request.mode !== "navigate") {
    if (mayBeKept(path)) event.respondWith(file(request));
  } else if (request.destination === "document" && SITE.pages.includes(tidy(path).split("/")[0])) {
    event.respondWith(page(request, path));
  }
});
