/**
 * The list of members and leaving; and for the owner, renaming the club, giving help and removing a member.
 * @import { View } from "../../ui/app.js"
 * @import { Feed } from "./feed.js"
 * @import { Member } from "./types.js"
 */

import { t } from "#words/club";
import { clubNameField } from "../../ui/club/form.js";
import { askToLeave } from "../../ui/club/membership.js";
import { ask } from "../../ui/dialog.js";
import { button, h, write } from "../../ui/dom.js";
import { form, submit } from "../../ui/forms.js";
import { askToClaim } from "./door.js";
import { asking, keyed, memberList, numberText } from "./parts.js";
import { askSettings } from "./settings.js";

const MEMBERS_SHOWN = 30;
const ASSISTS = /** @type {const} */ (["undo", "hints"]);

/** @param {Feed} feed @param {HTMLElement} screen @returns {View} */
export function membersView(feed, screen) {
  const { app } = feed;
  const list = memberList(feed, "entries", MEMBERS_SHOWN, row);
  const renamer = button("rename", t("clubRename"), rename);
  const leaver = button("leave", t("clubLeave"), leave);
  const ways = h("div", "row", renamer, leaver);
  const opener = button("members", "", open);
  const settings = button("settings", t("clubSettings"), () => askSettings(feed, screen));
  const el = h(
    "div",
    "row aside",
    opener,
    settings,
    h("a", { href: `${app.api.server}rules`, target: "_blank" }, t("howTo")),
  );
  /** One dialog shows at a time, so the list closes for the next. */
  let closeList = () => {};

  function open() {
    closeList = ask(screen, t("clubMembers"), h("div", "stack members", list.el, ways)).close;
  }

  /** @param {Member} member */
  function row(member) {
    const { owner, assists, you } = feed.club;
    const { id } = member;
    const notes = [
      id === you?.id && t("clubYou"),
      id === owner && t("clubOwner"),
      ...ASSISTS.map((help) => assists[id]?.[help] && t(help)),
    ];
    const about = h("small", {}, notes.filter(Boolean).join(" · "));
    const label = h("span", {}, h("b", { dir: "auto" }, feed.nameOf(member)), about);
    if (feed.isOwner) return keyed(id, "member", label, () => manage(member), "entry");
    // Someone on a new phone may have joined again before they saw that they could keep their place.
    const claim = () => {
      closeList();
      askToClaim(feed, screen, member);
    };
    const mayClaim = owner && feed.isMember && id !== you?.id;
    return h("div", "entry", label, mayClaim && keyed(id, "claim", t("clubClaim"), claim, "plain"));
  }

  /** @param {Member} member */
  function manage(member) {
    closeList();
    const name = feed.nameOf(member);
    const given = feed.club.assists[member.id];
    const boxes = ASSISTS.map((help) => h("input", { type: "checkbox", name: help, checked: given?.[help] }));
    async function save() {
      const [undo, hints] = boxes.map((box) => box.checked);
      await feed.change("POST", "club/assists", { player: member.id, undo, hints });
      dialog.close();
      open();
    }
    const remove = asking(feed, async () => {
      await feed.change("DELETE", "club/members", undefined, { player: member.id });
      app.say(t("clubRemoved", { name }));
    });
    function askToRemove() {
      dialog.close();
      ask(screen, t("clubRemoveTitle", { name }), h("p", {}, t("clubRemoveAbout")), [
        t("clubRemove"),
        remove,
      ]);
    }
    const { el } = form(
      app,
      save,
      h("p", {}, t("clubAssistAbout")),
      ...ASSISTS.map((help, i) => h("label", "switch", boxes[i], t(`allow_${help}`))),
      submit("save", t("clubSave"), "primary"),
    );
    const dialog = ask(screen, name, el);
    if (member.id !== feed.club.owner) dialog.buttons.prepend(button("remove", t("clubRemove"), askToRemove));
  }

  function rename() {
    closeList();
    const field = clubNameField(feed.club.name);
    async function save() {
      await field.send((name) => feed.change("PATCH", "club", { name }));
      dialog.close();
    }
    const dialog = ask(
      screen,
      t("clubRename"),
      form(app, save, field.el, submit("save", t("clubSave"), "primary")).el,
    );
    field.input.select();
    field.input.focus();
  }

  function leave() {
    closeList();
    askToLeave(app, screen, feed.club, () => feed.read());
  }

  function update() {
    write(opener, `${t("clubMembers")} · ${numberText(feed.club.member_count)}`);
    opener.hidden = !feed.club.member_count;
    renamer.hidden = settings.hidden = !feed.isOwner;
    ways.hidden = !feed.isMember;
    list.update();
  }

  return { el, update };
}
