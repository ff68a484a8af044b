/**
 * A round's own panel: the way into its deal, then the reader's result, and at the end the winner.
 * @import { Options } from "../../game/types.js"
 * @import { App, Site, View } from "../../ui/app.js"
 * @import { Entry } from "../../ui/rounds/types.js"
 * @import { Feed } from "./feed.js"
 */

import { t } from "#words/round";
import { clubLink, reach } from "../../net/invitation.js";
import { clockText, locale } from "../../text.js";
import { face } from "../../ui/cards.js";
import { dealText, limitText, rulesText } from "../../ui/deal.js";
import { ask } from "../../ui/dialog.js";
import { button, h, set, write } from "../../ui/dom.js";
import { form, submit } from "../../ui/forms.js";
import { askNewRace } from "../../ui/new-race.js";
import { newcomer } from "../../ui/newcomer.js";
import { redraws } from "../../ui/redraw.js";
import { howToPlay, layoutRows, scoreHeading, suspectNote } from "../../ui/rounds/panel.js";
import { passOn } from "../../ui/sharing.js";
import { loginInstead, playingAs } from "../../ui/sites.js";
import { toPuzzles } from "../../ui/to-puzzles.js";
import { message, winnerText } from "./message.js";

/**
 * @param {App} app @param {Feed} feed @param {HTMLElement} screen @param {(entry: Entry) => void} review
 * @param {Site | null} site the round's @returns {View}
 */
export function offerView(app, feed, screen, review, site) {
  const { options, chosen, grade, fair, in_club, every } = feed.board;
  const [body, standing, next] = [h("div"), h("p", "standing"), h("p", "turning")];
  const redraw = redraws(body);
  const guest = newcomer(app);
  const url = app.link(feed.club ? clubLink(feed.club, "round", feed.code) : feed.board.url);

  function guestNote() {
    const { you, club_open } = feed.board;
    const key = you?.moved ? "roundMoved" : club_open ? "roundGuest" : "guestScores";
    return feed.isGuest && h("p", "warning guest", t(key));
  }

  /** The way on from a regular deal that is over. */
  function onward() {
    const { code, every, played } = feed.successor ?? {};
    if (!code || !every) return null;
    const label = t(played ? `deal_${every}` : `roundPlay_${every}`);
    return button("deal", label, () => app.go({ screen: "round", code }), "primary");
  }

  function tell(look = "") {
    const text = () => message(feed.board, feed.leaders, url, feed.club?.name);
    const share = () => passOn(app, screen, text(), t("roundTell"), t("roundCopied"));
    return button("tell", t("roundTell"), share, look);
  }

  function tags() {
    const words = [
      chosen ? t("chosen") : t(`difficulty_${grade ?? options.difficulty}`),
      rulesText(options),
      options.undo && t("undo"),
      options.hints && t("hints"),
      !options.auto_home && t("roundByHand"),
    ];
    return h("p", "tags", ...words.map((word) => word && h("span", {}, word)));
  }

  function invitation() {
    const start = () => guest.signIn().then(() => feed.play());
    const label = t(feed.running ? "dailyResume" : "roundPlay");
    return [
      h("div", "hand fanned", ...["KS", "QH", "AC"].map(face)),
      h("h2", {}, t("roundPitch")),
      tags(),
      guestNote(),
      loginInstead(app, site, feed.board.url) ??
        form(app, start, guest.field(), submit("start", label, "primary")).el,
      playingAs(app),
      h("p", "terms", t("roundTerms", { limit: limitText(options.time_limit) })),
      !feed.closed && tell(),
      !fair && h("p", "terms", dealText(fair)),
      howToPlay(options),
    ];
  }

  /** @param {Entry} entry */
  const ownReview = (entry) => entry.race && button("review", t("dailyReview"), () => review(entry));

  /** @param {Entry} entry */
  const result = (entry) => [
    scoreHeading(entry, feed.board.players),
    standing,
    suspectNote(entry),
    guestNote(),
    layoutRows(entry),
    h("div", "row", ownReview(entry), tell(feed.board.you?.all_played ? "" : "primary")),
    toPuzzles(app),
  ];

  /** @param {string} seed @param {Entry | null | undefined} entry */
  function ending(seed, entry) {
    const [winner] = feed.leaders;
    const club = feed.club?.club;
    /** @param {Partial<Options>} wanted */
    const now = async (wanted) => {
      const path = club ? `club/race?club=${encodeURIComponent(club)}` : "races";
      app.go({ screen: "race", code: (await feed.post(path, wanted)).code });
    };
    const again = () => askNewRace(app, screen, { now, club });
    const ghost = () => app.go({ screen: "challenge", game: `${winner.race}/${winner.id}` });
    return [
      h("h2", "score", winnerText(feed.leaders, entry?.id)),
      entry ? standing : winner && h("p", "terms", t("roundMissed")),
      entry && suspectNote(entry),
      loginInstead(app, app.site, feed.board.url) ??
        onward() ??
        button("again", t("roundAgain"), again, "primary"),
      winner && h("div", "row", entry && ownReview(entry), tell()),
      toPuzzles(app),
      winner?.race && button("ghost", t("dailyGhost"), ghost, "plain"),
      h("p", "seed", `${t("seed")} `, h("code", {}, seed)),
    ];
  }

  const askToClose = () =>
    ask(screen, t("roundCloseTitle"), t("roundCloseAsk"), [
      t("roundClose"),
      () => feed.close().catch(app.report),
    ]);
  const closer = button("close-round", t("roundClose"), askToClose, "plain");
  const where = reach(url);
  const local = where !== "anywhere" && t(where === "computer" ? "profileLocal" : "profileNetwork");
  const warning = h("p", "warning", local);

  function update() {
    const { closed, seed, you, players, running } = feed.board;
    const [entry, played] = [you?.entry, you?.attempt?.phase === "finished"];
    if (entry) {
      const [time, count] = [clockText(entry.time_ms, true), players.toLocaleString(locale())];
      const values = { time, place: entry.place, players: count, n: entry.home };
      write(standing, entry.suspect ? time : t(seed ? "roundYours" : "roundPlaceSoFar", values));
    }
    // Other people's results must not disturb someone who is typing a name.
    const facts = [
      closed,
      seed && feed.leaders,
      entry?.suspect,
      entry?.race,
      played,
      you?.all_played,
      feed.running,
      feed.successor,
      feed.board.club_open,
      you?.moved,
      Boolean(you),
    ];
    redraw(facts, () => {
      if (seed) return ending(seed, entry);
      if (entry) return result(entry);
      if (played) return [h("h2", {}, t("dailyUnlisted")), h("p", "terms", t("dailyUnlistedWhy"))];
      if (!closed || feed.running) return invitation();
      return [h("h2", {}, t("roundTooLate"))];
    });
    const waits = t("roundWaits", { n: running });
    const later = you?.all_played
      ? t("roundAllPlayed")
      : entry && t(in_club && !every ? "roundLaterClub" : "roundLater");
    write(next, seed ? "" : closed ? waits : (later ?? ""));
    warning.hidden = closed;
    const look = `button ${you?.all_played ? "primary" : "plain"}`;
    set(closer, { hidden: !you?.may_close, class: look, part: look });
  }

  return { el: h("section", "panel offer", body, next, warning, closer), update };
}
