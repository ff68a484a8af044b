/** The host's forms and dialogs, which a race fetches when one is opened. */
export { askLevel } from "../../ui/bots.js";
export { optionsForm } from "../../ui/options.js";
export { askAssists, askReadmit, askRemove, askWhomToRemove } from "./players.js";
