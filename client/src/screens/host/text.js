/** The words of the host's dialogs. */
import { extend } from "../../text.js";
import { t as base } from "../../ui/later-text.js";

export const t = extend(
  {
    removeTitle: "Remove {name}",
    removeConfirm: "Remove",
    removeAsk: "They stay out of this race, unless you readmit them.",
    removeAskSeries: "They stay out of this series, unless you readmit them.",
    removeWhom: "Whom do you want to remove?",
    readmitWhom: "Whom do you want to readmit?",
    readmitAbout: "They can then press “Try again”, or open the link.",
    readmitNobody: "There is nobody to readmit.",
    assistTitle: "Help for {name}",
    assistAbout: "It lasts through the next races too. The players see it, and the projector does not.",
    assistSave: "Save",
  },
  base,
);
