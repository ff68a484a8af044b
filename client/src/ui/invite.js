/**
 * An invitation as a link, a QR code and buttons. The lobby needs no more; `sharing.js` has the rest.
 * @import { App } from "./app.js"
 */
import { reach } from "../net/invitation.js";
import { t } from "../text.js";
import { button, h, svg } from "./dom.js";

/** Whether it worked. Plain http on a local network has no clipboard. @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** A link as text, as a QR code, and behind a button that copies it. @param {App} app @param {string} url @param {string} label */
export function linkParts(app, url, label) {
  const field = h("input", {
    readonly: true,
    value: url,
    "aria-label": label,
    onfocus: (event) => event.target.select(),
  });
  const qr = h("div", { class: "qr", role: "img", "aria-label": t("qr") });
  app.api.call("POST", "qr", { text: url }).then(
    ({ size, path }) => qr.append(svg("svg", { viewBox: `0 0 ${size} ${size}` }, svg("path", { d: path }))),
    () => qr.remove(),
  );
  const take = async () => {
    if (await copy(url)) return app.say(t("copied"));
    field.select();
    app.say(t(document.execCommand("copy") ? "copied" : "copyYourself"));
  };
  return { field, qr, take };
}

/**
 * The ways to pass an invitation on, and how far it reaches.
 * @param {App} app @param {string} address the server's @param {string} label the link's @param {Node[]} lead above the buttons
 */
export function sharing(app, address, label, ...lead) {
  const url = app.link(address);
  const { field, qr, take } = linkParts(app, url, label);
  // Sharing rejects when the player closes the sheet, which is no fault.
  const share = () => navigator.share({ url }).catch(() => {});
  const where = reach(url);
  const warning = where === "anywhere" ? [] : t(`reach_${where}`).split("`");
  const ways = [button("copy", t("copy"), take), "share" in navigator && button("share", t("share"), share)];
  return [
    h("div", "invitation", h("div", {}, ...lead, h("div", "row", ...ways)), qr),
    field,
    h("p", "warning", ...warning.map((part, i) => (i % 2 ? h("code", {}, part) : part))),
  ];
}
