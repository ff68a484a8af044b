/**
 * The clubs, races and rounds that a search finds, each with the button that erases its name.
 * @import { Desk, Titled } from "./types.js"
 */
import { t } from "#words/admin";
import { showCode } from "../../net/invitation.js";
import { h } from "../../ui/dom.js";
import { list, row, section } from "./parts.js";

/** @param {Desk} desk @param {Titled} titled */
function titleRow(desk, { kind, id, name }) {
  const facts = [t(`adminKind_${kind}`), kind === "club" ? id : showCode(id)];
  if (!name) return row(t("adminUntitled"), facts);
  const erase = desk.button({
    action: "erase",
    label: t("adminErase"),
    method: "DELETE",
    path: `titles?${new URLSearchParams({ kind, id })}`,
    question: [t("adminEraseTitle", { name }), t(`adminEraseAsk_${kind}`)],
    done: t("adminErased"),
  });
  return row(h("bdi", {}, name), facts, erase);
}

/** @param {Desk} desk @param {string} typed */
export async function titlesView(desk, typed) {
  /** @type {{found: Titled[], more: boolean}} */
  const { found, more } = await desk.read(`titles?${new URLSearchParams({ q: typed })}`);
  const rows = found.map((titled) => titleRow(desk, titled));
  return [
    section(t("adminTitles"), list(rows, t("adminNoTitles")), more && h("p", "none", t("adminNarrowTitles"))),
  ];
}
