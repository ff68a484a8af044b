/** Links to an embedding page. `https://blog.example/post?lucie=r/CODE` stands for the server's `/r/CODE`. */

export const PARAMETER = "lucie";
/** The `id` of the element that opens the link, for pages with several. */
export const TARGET = "lucie-id";

/** Null for what a friend could not open, such as a file. @param {string} address @param {string} [base] */
export function webAddress(address, base) {
  try {
    const url = new URL(address, base);
    return /^https?:$/.test(url.protocol) ? url : null;
  } catch {
    return null;
  }
}

const SECRET_NAME =
  /token|secret|passw|session|nonce|ticket|signature|login|(key|auth|sid|sig|code|hash|jwt|otp|pass|pwd)$/i;

/** Whether a parameter may be a token or an e-mail address. @param {string} pair as it is spelt in a query */
function looksPrivate(pair) {
  const [[name, value] = ["", ""]] = new URLSearchParams(pair);
  const words = `${name} ${value}`.match(/[a-z\d]{12,}/gi) ?? [];
  const isRandom = words.some((word) => /\d|[A-Z].*[A-Z].*[A-Z]/.test(word));
  return SECRET_NAME.test(name) || value.includes("@") || isRandom;
}

/**
 * A page's address without what may be private, such as a login's token in its query or its fragment.
 * @param {URL} page @param {URL | null} [canonical] the address that the page gives as its own
 */
export function publicAddress(page, canonical) {
  const own = canonical?.origin === page.origin ? canonical : null;
  const url = new URL(page.origin + (own ?? page).pathname.replace(/;[^/]*=[^/]*/g, ""));
  // Some sites make their canonical link from the request, and so repeat its token.
  const pairs = own?.search.slice(1).split("&") ?? [];
  url.search = pairs.filter((pair) => !looksPrivate(pair)).join("&");
  // A fragment without a value is an anchor, or a route of the page.
  url.hash = [own?.hash, page.hash].find((hash) => hash && !/=|%3D/i.test(hash)) ?? "";
  return url;
}

/** @param {string} url one of the server's @param {URL | null} page @param {string} id the element's */
export function linkTo(url, page, id) {
  const address = /\/((r|round|club)\/[^/]+|c\/[^/]+\/[^/]+|(daily|club)(\?.*)?)$/.exec(url)?.[1];
  if (!page || !address) return url;
  // The page's own parameters stay as they are spelt, which `searchParams` would not see to.
  const kept = page.search
    .slice(1)
    .split("&")
    .filter((pair) => ![PARAMETER, TARGET].includes(pair.split("=")[0]));
  const ours = [
    `${PARAMETER}=${encodeURIComponent(address).replaceAll("%2F", "/")}`,
    id && `${TARGET}=${encodeURIComponent(id)}`,
  ];
  return `${page.origin}${page.pathname}?${[...kept, ...ours].filter(Boolean).join("&")}${page.hash}`;
}
