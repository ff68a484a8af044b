/**
 * This device's subscription to Web Push. It is for one player, and for all their clubs.
 * @import { Api } from "./api.js"
 */
import { bytesOf } from "./base64.js";
import { recall, remember } from "./storage.js";

/** Holds the id of the player who has subscribed. @param {Api} api */
const keyOf = (api) => `push ${api.server}`;

/** @param {Api} api */
export const pushWorks = (api) =>
  api.hasCookie &&
  self === top &&
  ["PushManager", "Notification"].every((name) => name in self) &&
  "serviceWorker" in navigator;

/** @param {Api} api */
async function subscription(api) {
  const registration = pushWorks(api) && (await navigator.serviceWorker.getRegistration(api.server.href));
  return (registration && (await registration.pushManager.getSubscription().catch(() => null))) || null;
}

/** @param {Api} api @param {PushSubscription} device @param {object} reader their language and time zone */
const tellServer = (api, device, reader) =>
  api.call("POST", "me/push", { ...device.toJSON(), ...reader }, api.player?.token);

/** Whether the player is subscribed here. If so the server hears again, as they may have travelled. @param {Api} api @param {object} reader */
export async function checkPush(api, reader) {
  const device = recall(keyOf(api)) === api.player?.id && (await subscription(api));
  if (device) tellServer(api, device, reader).catch(() => {});
  return Boolean(device);
}

/** The browser must have allowed notifications. False if it has no push service. @param {Api} api @param {object} reader */
export async function startPush(api, reader) {
  const { key } = await api.call("GET", "push");
  const subscribe = async () => {
    await navigator.serviceWorker.register(`${api.server}sw.js`);
    const { pushManager } = await navigator.serviceWorker.ready;
    // One from before may be another player's, or bound to another key.
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytesOf(key) });
  };
  /** @type {Promise<undefined>} */
  const tooSlow = new Promise((giveUp) => setTimeout(giveUp, 20_000));
  const device = await Promise.race([subscribe().catch(() => {}), tooSlow]);
  if (!device) return false;
  await tellServer(api, device, reader);
  remember(keyOf(api), api.player?.id);
  return true;
}

/** This works without the server, which learns of it at its next message. @param {Api} api */
export async function stopPush(api) {
  const [token, device] = [api.player?.token, await subscription(api)];
  if (!device) return;
  await device.unsubscribe();
  remember(keyOf(api), null);
  api
    .call("DELETE", `me/push?endpoint=${encodeURIComponent(device.endpoint)}`, undefined, token)
    .catch(() => {});
}
