/**
 * The way in: Lucie's title above a panel, and the form that asks for a name.
 * @import { App } from "./app.js"
 * @import { Child } from "./dom.js"
 */
import { madeUpNames } from "../net/api.js";
import { t, text } from "../text.js";
import { face } from "./cards.js";
import { h, write } from "./dom.js";
import { form, submit } from "./forms.js";

/** @param {string} tagline @param {Child[]} children of the panel @param {Child[]} links to other screens */
export function welcome(tagline, children, ...links) {
  const fan = h("div", "hand fanned", ...["KS", "QH", "AC"].map(face));
  const header = h("header", {}, fan, h("h1", {}, t("title")), h("p", "quiet", tagline));
  const nav = links.some(Boolean) && h("nav", {}, ...links);
  return h("div", "screen middle", h("div", "welcome", header, h("div", "panel", ...children), nav));
}

/** A name for one who types none, such as "Lucky Otter". */
export function guestName() {
  const [mood, animal] = [text.guestMoods, text.guestAnimals].map((list) => {
    const words = list.split(" ");
    return words[Math.floor(Math.random() * words.length)];
  });
  const name = t("guestName", { mood, animal });
  madeUpNames.add(name);
  return name;
}

/**
 * The name's field. Only typing another name renames a player: an empty field keeps the name.
 * @param {App} app
 */
function nameField({ api, name, signal }) {
  const guest = guestName();
  const note = h("small", { role: "status" });
  const input = h("input", { name: "name", autocomplete: "nickname", oninput: describe });
  /** The name that was put in the field, as against one that was typed. */
  let offered = "";
  const typed = () => input.value.trim();
  const changed = () => typed() !== "" && typed() !== offered;

  function describe() {
    note.hidden = !(api.player && changed());
    write(note, note.hidden ? "" : t("renames", { name: offered }));
  }

  function offer() {
    const untouched = input.value === offered;
    offered = api.player?.name ?? name ?? "";
    if (untouched) input.value = offered;
    input.placeholder = api.player?.name ?? guest;
    describe();
  }

  // The player may be renamed or deleted on another device. Without a server, the remembered name stays.
  const follow = () => api.refresh().then(offer, () => {});
  addEventListener("focus", follow, { signal });
  offer();
  follow();

  return {
    nodes: [h("label", "field", t("yourName"), input), note],
    async signIn() {
      if (changed()) return api.signIn(typed());
      await api.refresh();
      if (!api.player) await api.signIn(typed() || guest);
    },
  };
}

/** @param {App} app @param {string} action @param {string} label @param {() => Promise<void>} then */
export function nameForm(app, action, label, then) {
  const { nodes, signIn } = nameField(app);
  return form(app, () => signIn().then(then), ...(app.signed ? [] : nodes), submit(action, label, "primary"));
}
