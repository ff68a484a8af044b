/**
 * French. Each `text.js` has its file in `fr/`, listed here; tests/client/french.test.js names any that lack.
 * Write plain spaces: those that French keeps from breaking are put in below.
 */
import admin from "./fr/admin.js";
import challenge from "./fr/challenge.js";
import club from "./fr/club.js";
import clubs from "./fr/clubs.js";
import common from "./fr/common.js";
import daily from "./fr/daily.js";
import element from "./fr/element.js";
import embed from "./fr/embed.js";
import group from "./fr/group.js";
import host from "./fr/host.js";
import keys from "./fr/keys.js";
import later from "./fr/later.js";
import learn from "./fr/learn.js";
import practice from "./fr/practice.js";
import profile from "./fr/profile.js";
import projector from "./fr/projector.js";
import race from "./fr/race.js";
import review from "./fr/review.js";
import round from "./fr/round.js";
import rounds from "./fr/rounds.js";
import seat from "./fr/seat.js";
import series from "./fr/series.js";
import site from "./fr/site.js";
import start from "./fr/start.js";
import table from "./fr/table.js";
import ui from "./fr/ui.js";

const words = {
  ...common,
  ...ui,
  ...rounds,
  ...seat,
  ...table,
  ...element,
  ...embed,
  ...admin,
  ...challenge,
  ...club,
  ...clubs,
  ...daily,
  ...learn,
  ...practice,
  ...profile,
  ...projector,
  ...race,
  ...group,
  ...host,
  ...series,
  ...keys,
  ...later,
  ...review,
  ...round,
  ...site,
  ...start,
};

export default Object.fromEntries(
  Object.entries(words).map(([key, phrase]) => [key, phrase.replace(/ (?=[:;!?»])|(?<=«) /g, "\u00a0")]),
);
