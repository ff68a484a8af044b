/** @import { Child } from "./dom.js" */
import { t } from "../text.js";
import { h } from "./dom.js";

/** A screen's rarer tools, folded away. @param {Child[]} tools */
export const more = (...tools) =>
  h("details", "more", h("summary", { "data-action": "more" }, t("more")), h("div", "row onward", ...tools));
