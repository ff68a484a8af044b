/**
 * Saving a passkey, and using one. Each gives null if the person or the browser says no.
 * @import { Api, Identity } from "./api.js"
 */
import { bytesOf, textOf } from "./base64.js";

/** A passkey belongs to the server's name, so it needs the server's own page, https, and no bare address. @param {Api} api */
export const passkeysWork = (api) =>
  api.hasCookie && self === top && "PublicKeyCredential" in self && !/^[\d.]+$|:/.test(location.hostname);

/** Older browsers lack `toJSON`. @param {any} credential */
function asJson({ id, type, response }) {
  const fields = ["clientDataJSON", "attestationObject", "authenticatorData", "signature", "userHandle"];
  const given = fields.filter((name) => response[name]).map((name) => [name, textOf(response[name])]);
  return { credential: { id, rawId: id, type, response: Object.fromEntries(given) } };
}

/** @param {Api} api @returns {Promise<Omit<Identity, "token"> | null>} */
export async function savePasskey(api) {
  const token = api.player?.token;
  const options = await api.call("POST", "me/passkeys/options", undefined, token);
  const user = { ...options.user, id: bytesOf(options.user.id) };
  const publicKey = { ...options, user, challenge: bytesOf(options.challenge) };
  const made = await navigator.credentials.create({ publicKey }).catch(() => null);
  return made && api.call("POST", "me/passkeys", asJson(made), token);
}

/** @param {Api} api @returns {Promise<Identity | null>} */
export async function usePasskey(api) {
  const options = await api.call("POST", "passkeys/options");
  const publicKey = { ...options, challenge: bytesOf(options.challenge) };
  const chosen = await navigator.credentials.get({ publicKey }).catch(() => null);
  return chosen && api.call("POST", "passkeys/tokens", asJson(chosen));
}
