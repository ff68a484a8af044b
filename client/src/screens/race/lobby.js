/**
 * Before the start: the invitation, who is there, and the rules.
 * @import { Player } from "../../game/types.js"
 * @import { Extras, Lessons, MakeView } from "../../ui/app.js"
 * @import { Club } from "./group.js"
 */

import { distinctNames, kindOf } from "../../game/standings.js";
import { clubLink, showCode } from "../../net/invitation.js";
import { clockText, t } from "../../text.js";
import { dealText, limitText, rulesText, ruleTexts } from "../../ui/deal.js";
import { button, fill, h, set, write } from "../../ui/dom.js";
import { sharing } from "../../ui/invite.js";
import { more } from "../../ui/more.js";
import { badge, labelled } from "../../ui/names.js";
import { findClub, languageButton, laterButton, raceTitle, wayBack } from "./group.js";
import { leavers } from "./leavers.js";
import { leaveButton, quickView } from "./quick.js";
import { readyWithCompany } from "./rematch.js";
import { group } from "./wait.js";

/** The server seats no more bots and ghosts than this. */
const MOST_BOTS = 10;

/** @type {MakeView} */
export const lobbyView = (app, seat, route) =>
  (seat.race.fills_at ? quickView : hostedLobby)(app, seat, route);

/** @type {MakeView} */
function hostedLobby(app, seat, route) {
  const awaitCompany = readyWithCompany(seat, route.ready);
  /** Who a rematch waits for, in words. */
  let company = "";
  const whoLeft = leavers(app, seat);
  const { code } = seat.race;
  const count = h("span", "count");
  const list = h("ul", { class: "players", tabindex: 0, "aria-label": t("players") });
  const summary = h("p", "tags");
  const deal = h("p", "deal");
  const rules = h("ol", "rules");
  const next = h("p", "quiet");
  const left = h("p", { class: "left", role: "status" });
  const ready = button("ready", t("imReady"), () => seat.send({ type: "ready", ready: !seat.me?.ready }));
  const start = button("start", t("start"), () => seat.send({ type: "start" }), "primary");
  const sit = button("sit", t("sit"), () => app.go({ screen: "race", code }));
  const stand = button("resign", t("watch"), () => seat.send({ type: "resign" }));
  const addBot = laterButton(app, "host", "add-bot", t("addBot"), (part) =>
    part.askLevel(el, t("addBot"), (level) => seat.send({ type: "add_bot", level })),
  );
  const readmit = laterButton(app, "host", "readmit", t("readmit"), (part) => part.askReadmit(app, el, seat));
  const tell = laterButton(app, "group", "tell", t("tell"), (part) => part.tell(app, el, seat, club));
  const projector = h(
    "a",
    { href: `${seat.url}?projector`, target: "_blank", "data-action": "projector" },
    t("toProjector"),
  );
  const heading = h("h2");
  /** @type {Club | undefined} */
  let club;
  let isClubKnown = false;
  const invitation = h("div", "invite");
  /** @param {string} url */
  const invite = (url) => fill(invitation, ...sharing(app, url, t("link"), h("p", "code", showCode(code))));
  const guestNote = h("p", { hidden: true });
  const joinClub = laterButton(app, "group", "keep", "", (part) => part.accept(app, seat, askClub));

  /** A member's invitation leads through the club, so that whoever comes can join it. */
  function askClub() {
    isClubKnown = true;
    findClub(app, seat, (found) => {
      club = found;
      write(set(guestNote, { class: "warning", hidden: Boolean(club) }), club ? "" : t("guestScores"));
      if (club) invite(clubLink(club, "race", code));
      update();
    });
  }
  const openLessons = () =>
    app.screens
      .lessons(app, () => showLessons())
      .then((made) => (lessons ? made.close() : showLessons(made)), app.report);
  const learn = button("learn", t("toLearn"), openLessons, "plain");
  const tools = more(
    addBot,
    readmit,
    tell,
    stand,
    languageButton(app, () => el),
    projector,
  );
  const inviting = h(
    "details",
    "inviting",
    h("summary", { "data-action": "invite" }, t("inviteMore")),
    invitation,
  );
  /** Whether the lobby is laid out for its host, who first needs the invitation. A guest first needs Ready. @type {boolean | undefined} */
  let forHost;
  /** @type {Lessons | undefined} */
  let lessons;
  /** Which `state` was last answered with whether we are learning. @type {unknown} */
  let answered;
  /** @type {ReturnType<Extras["host"]["optionsForm"]> | undefined} */
  let form;
  const options = h("details", { ontoggle: loadForm }, h("summary", {}, t("options")));
  let shownOptions = "";

  async function loadForm() {
    if (!options.open) return;
    const part = await app.screens.load("host").catch(app.report);
    if (!part) options.open = false;
    if (!part || form) return;
    form = part.optionsForm((change) => seat.setOptions(change));
    options.append(form.el);
    update();
  }

  /** The lessons take the lobby's place, and the seat stays connected. @param {typeof lessons} [next] */
  function showLessons(next) {
    lessons?.close();
    lessons?.el.remove();
    lessons = next;
    for (const part of el.children) set(part, { hidden: Boolean(next) });
    if (next) el.append(next.el);
    (next ?? learn).focus();
    tellLearning();
  }

  function tellLearning() {
    answered = seat.race.options;
    if (!seat.watch) seat.send({ type: "learning", learning: Boolean(lessons) });
  }

  /** @param {Player} player @param {string} name */
  function row(player, name) {
    const called = labelled(player, name);
    const { undo, hints } = player.assists;
    const remove = laterButton(
      app,
      "host",
      "remove",
      "×",
      (part) => part.askRemove(el, seat, player, called),
      "plain",
    );
    const help = laterButton(
      app,
      "host",
      "assist",
      t("assist"),
      (part) => part.askAssists(el, seat, player, called),
      "plain",
    );
    const roles = [
      player.bot && t(`difficulty_${player.bot}`),
      player.id === seat.you && t("you"),
      player.id === seat.race.host && t("host"),
      seat.race.options.races && seat.race.number > 1 && `${t("points")} ${player.points}`,
      undo && t("withUndo"),
      hints && t("withHints"),
    ];
    const state = !player.online
      ? "offline"
      : player.learning
        ? "learning"
        : player.ready || (company && player.id === seat.you)
          ? "ready"
          : "notReady";
    return h(
      "li",
      { "data-state": state },
      h(
        "span",
        "who",
        h("bdi", "name", name),
        badge(player),
        h("small", {}, roles.filter(Boolean).join(", ")),
      ),
      h(
        "span",
        "state",
        state === "notReady" && player.id === seat.race.host && !seat.race.options.auto_start ? "" : t(state),
      ),
      seat.inCharge && !kindOf(player) && set(help, { "aria-label": t("assistFor", { name: called }) }),
      seat.inCharge && player.id !== seat.you && set(remove, { "aria-label": t("remove", { name: called }) }),
    );
  }

  /** What the lobby waits for. */
  function awaited() {
    const { race, hosting, you, connection } = seat;
    const { auto_start: n } = race.options;
    if (race.starts_soon) return t("quickStarting");
    if (left.textContent && (company || (n && hosting)))
      return t("raceWithout", { button: t(hosting ? "start" : "imReady") });
    if (company) return t("awaitingRematch", { name: company, button: t(hosting ? "start" : "imReady") });
    // One who is left alone with a host who has gone must hear when they can start.
    if (n && !(left.textContent && race.host_passes_at)) return t("autoStarts", { n });
    if (club) return t("memberStarts");
    if (!race.host_passes_at) return !hosting ? t("hostStarts") : race.stand_in ? t("standIn") : "";
    const heir = race.players.find((player) => player.online && !kindOf(player));
    if (!heir) return t("hostGone");
    const time = clockText(race.host_passes_at - connection.now + 999);
    const name = group([heir], race.players);
    return `${t("hostGone")} ${t(heir.id === you ? "youTakeOver" : "takesOver", { name, time })}`;
  }

  function tick() {
    write(left, whoLeft());
    write(next, awaited());
  }

  function update() {
    const { race, me, hosting } = seat;
    const { time_limit, undo, hints, auto_home, open_boards, reactions } = race.options;
    // Without this, the next reconnection or reload would sit down again.
    if (!me && !seat.watch) return app.go({ screen: "race", code, watch: true }, { replace: true });
    // A new connection starts out of the lessons. Each `state` brings new options, so this is said once.
    if (me && me.learning !== Boolean(lessons) && answered !== race.options) tellLearning();
    const names = distinctNames(race.players);
    // A rematch becomes a club's when that is offered after it was made.
    if (race.in_club && !isClubKnown) askClub();
    const host = !hosting && race.players.find(({ id }) => id === race.host);
    write(
      heading,
      raceTitle(race) || club?.name || (host ? t("invitedBy", { name: names[host.id] }) : t("invite")),
    );
    if (forHost !== hosting) {
      inviting.open = forHost = hosting;
      if (hosting) guestNote.after(inviting);
      else list.after(inviting);
      (hosting ? tools.lastElementChild : footer)?.append(learn);
    }
    write(
      set(joinClub, { hidden: !seat.offer || !guestNote.textContent }),
      seat.offer ? t("joinClub", seat.offer) : "",
    );
    write(count, race.players.length);
    company = awaitCompany();
    fill(list, ...race.players.map((player) => row(player, names[player.id])));
    const tags = [
      race.grade && t(`difficulty_${race.grade}`),
      rulesText(race.options),
      limitText(time_limit),
      undo && t("undo"),
      hints && t("hints"),
      !auto_home && t("tagByHand"),
      open_boards && t("tagOpenBoards"),
      !reactions && t("tagNoReactions"),
      race.chosen && t("chosen"),
    ];
    fill(summary, ...tags.map((tag) => tag && h("span", {}, tag)));
    write(set(deal, { "data-fair": race.fair }), dealText(race.fair));
    const mayStart = hosting || Boolean(club);
    tick();
    set(ready, {
      hidden: seat.watch,
      "aria-pressed": `${Boolean(me?.ready)}`,
    });
    ready.classList.toggle("primary", !mayStart && !me?.ready && !company);
    // A host starts the race, unless being ready does that.
    const before = hosting && !race.options.auto_start ? stand : start;
    if (ready.nextSibling !== before) before.before(ready);
    start.classList.toggle("primary", !company);
    fill(rules, ...ruleTexts(race.options).map((text) => h("li", {}, text)));
    start.hidden = !mayStart;
    addBot.hidden = projector.hidden = options.hidden = !seat.inCharge;
    readmit.hidden = !seat.inCharge || !race.removed_players;
    addBot.disabled =
      race.players.filter(kindOf).length >= MOST_BOTS || race.players.length >= race.options.max_players;
    start.disabled = !race.players.length;
    sit.hidden = !seat.watch;
    stand.hidden = seat.watch;
    if (!form) return;
    // Others come and go while the host has a menu open, and must not close it.
    const current = JSON.stringify([seat.options, race.chosen]);
    if (current !== shownOptions) form.show(seat.options, race.chosen);
    shownOptions = current;
  }

  const footer = h("footer", {}, h("div", "row", sit, ready, start), h("div", "awaited", left, next));
  invite(seat.url);
  /** @type {HTMLElement} */
  const el = h(
    "div",
    "screen lobby",
    h(
      "div",
      "sheets",
      h(
        "section",
        "panel lead",
        h(
          "div",
          "heading",
          heading,
          leaveButton(app, seat, () => wayBack(club)),
        ),
        guestNote,
        joinClub,
        footer,
      ),
      h("section", "panel", h("h2", {}, t("players"), count), list, summary, deal, options, tools),
      h("section", "panel", h("h2", {}, t("howTo")), rules),
    ),
  );
  return { el, update, tick };
}
