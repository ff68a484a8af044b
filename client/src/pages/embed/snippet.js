/**
 * The HTML that a site's owner pastes.
 * @typedef {Record<string, string | true>} Choices the element's attributes
 */

/** @param {string} value */
const quoted = (value) =>
  `"${value.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;")}"`;

/** @param {string} site @param {Choices} choices */
export function frameAddress(site, choices) {
  const pairs = Object.entries(choices).map(([name, value]) =>
    value === true ? name : `${name}=${encodeURIComponent(value)}`,
  );
  return `${site}/frame${pairs.length ? "?" : ""}${pairs.join("&")}`;
}

/** Stands for the JWT that the site's server writes into each page. */
const IDENTITY = "READER_JWT";

/** @param {string} site @param {Choices} choices */
export function scriptSnippet(site, choices, signed = false) {
  /** @type {Choices} */
  const all = signed ? { ...choices, identity: IDENTITY } : choices;
  const attributes = Object.entries(all).map(([name, value]) =>
    value === true ? ` ${name}` : ` ${name}=${quoted(value)}`,
  );
  return `<script type="module" src=${quoted(`${site}/lucie.js`)}></script>\n<lucie-race${attributes.join("")}></lucie-race>`;
}

/** The referrer is how the frame learns the page's address, for invitations. @param {string} site @param {Choices} choices */
const frameTag = (site, choices) =>
  `<iframe src=${quoted(frameAddress(site, choices))} title="Lucie" width="100%" height="640" frameborder="0" allow="clipboard-write; web-share" referrerpolicy="no-referrer-when-downgrade"></iframe>`;

/** It comes before the frame, so that it cannot miss the frame's message. @param {string} origin the server's */
const identityScript = (origin) => `<script>
addEventListener("message", ({ source, origin, data }) => {
  if (origin === "${origin}" && data.type === "lucie-ready")
    source.postMessage({ type: "lucie-identity", identity: "${IDENTITY}" }, origin);
});
</script>`;

/** @param {string} site @param {Choices} choices */
export const frameSnippet = (site, choices, signed = false) =>
  signed
    ? `${identityScript(new URL(site).origin)}\n${frameTag(site, { ...choices, signed })}`
    : frameTag(site, choices);
