/** The words of the host's dialogs. */
import { extend } from "../../text.js";
import { t as base } from "../../ui/later-text.js";

export const t = extend(
  {
    removeTitle: "Remove {name}",
    removeConfirm: "Remove",
    removeAsk: "They cannot come back to this race.",
    removeAskSeries: "They cannot come back to this series.",
    removeWhom: "Whom do you want to remove?",
    assistTitle: "Help for {name}",
    assistAbout: "It lasts through the next races too. The players see it, and the projector does not.",
    assistSave: "Save",
    error_host_stays: "The host of a series cannot be removed.",
  },
  base,
);
