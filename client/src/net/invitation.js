/** Race codes and invitation links, as people read, type and paste them. */

/** Chat apps add invisible marks to a link, and escape it when they wrap it in another. @param {string} typed */
const plain = (typed) =>
  typed
    .normalize("NFKC")
    .replace(/\p{Cf}|%20/gu, "")
    .replace(/%2F/gi, "/");

/** What stands in the place of a code, without the spaces and punctuation around it. @param {string} typed */
export function codeIn(typed) {
  const text = plain(typed);
  const linked = /(?:[/=]r\/|[?&#]race=)([\w-]+)/i.exec(text)?.[1];
  return (linked ?? text).replace(/[\s\p{P}\p{S}]/gu, "").toUpperCase();
}

/** Matches a character that no code has. */
export const FOREIGN = /[^2-9A-HJKMNP-Z]/u;

/** The code in a typed code or a pasted link, or null. @param {string} typed */
export function readCode(typed) {
  const code = codeIn(typed);
  return code.length === 10 && !FOREIGN.test(code) ? code : null;
}

/** `CODE/PLAYER` from a challenge's link, or as much of it as there is. Null for other text. @param {string} typed */
export function readChallenge(typed) {
  const found = /.*[/=]c\/([\w-]+)\/?([a-z\d]*)/i.exec(plain(typed));
  return found && `${codeIn(found[1])}/${found[2].toLowerCase()}`;
}

/** @param {string} code */
export const showCode = (code) => `${code.slice(0, 5)} ${code.slice(5)}`;

const COMPUTER = /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;
const PRIVATE_ADDRESS =
  /^(10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.[\d.]+$/;
const PRIVATE_NAME = /^\[f[c-e]\w\w:|^[^.[]+$|\.(local|lan|internal|home\.arpa)$/;

/** From where a link can be opened, judged by its host name. @param {string} url */
export function reach(url) {
  const host = new URL(url).hostname;
  if (COMPUTER.test(host)) return "computer";
  return PRIVATE_ADDRESS.test(host) || PRIVATE_NAME.test(host) ? "network" : "anywhere";
}

/** The link that a member shares to one of the club's games. @param {{url: string}} club @param {"round" | "race"} game @param {string} code */
export const clubLink = ({ url }, game, code) => `${url}${url.includes("?") ? "&" : "?"}${game}=${code}`;
