/** The package's `lucie.js`. A server that renders pages may import it: there it defines no element. */
import "#words/race";
import { define, LucieRace } from "../src/element/element.js";
import { guest } from "../src/element/guest.js";
import { text } from "../src/text.js";

if (globalThis.customElements) define(guest);

export { LucieRace, text };
