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

/**
 * A page's address without what may be private, such as a login's token in its query or its fragment.
 * @param {URL} page @param {URL | null} [canonical] the address that the page gives as its own
 */
export function publicAddress(page, canonical) {
  const path = page.pathname.replace(/;[^/]*=[^/]*/g, "");
  const url = new URL(canonical?.origin === page.origin ? canonical : page.origin + path);
  // A fragment without a value is an anchor, or a route of the page.
  url.hash = [url.hash, page.hash].find((hash) => hash && !/=|%3D/i.test(hash)) ?? "";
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
