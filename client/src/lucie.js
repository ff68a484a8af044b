/** What another site's page imports. */
import "#words/race";
import { define, LucieRace } from "./element/element.js";
import { guest } from "./element/guest.js";
import { text } from "./text.js";

define(guest);

export { LucieRace, text };
