/**
 * The race itself: the clock, the lanes, and a table with one's own board or a rival's.
 * @import { Player } from "../../game/types.js"
 * @import { ServerSeat } from "../../seat/server.js"
 * @import { App, View } from "../../ui/app.js"
 */

import { cardsHome } from "../../game/cards.js";
import { startOf } from "../../game/games.js";
import { distinctNames, kindOf, placeOf, ranked } from "../../game/standings.js";
import { controlsView } from "../../table/controls.js";
import { parLine } from "../../table/par.js";
import { countGame } from "../../table/settings.js";
import { Table } from "../../table/table.js";
import { clockText, t } from "../../text.js";
import { button, fill, h, set, write } from "../../ui/dom.js";
import { labelled } from "../../ui/names.js";
import { laterButton } from "./group.js";
import { lanesView } from "./lanes.js";
import { reactionsView } from "./reactions.js";
import { summon } from "./summons.js";
import { waitView } from "./wait.js";

/** In the last minute the clock shows what is left. */
const HURRY = 60000;
/** How many of the leading players are read out. */
const LEADERS = 3;
/** A move clears the notice, so for this long the last call is put back. */
const LAST_CALL_SHOWN = 3000;
/** A resignation that is confirmed within so many ms needs no words. */
const QUICK_ANSWER = 300;

/** @param {"time" | "moves" | "home"} name */
function gauge(name) {
  const label = h("small", {}, t(name));
  const value = h("b", { "data-gauge": name });
  return { el: h("p", "gauge", value, label), label, value };
}

/** @param {App} app @param {ServerSeat} seat @returns {View} */
export function playView(app, seat) {
  const el = h("div", "screen play");
  const attempt = seat.race.kind === "attempt";
  const own = new Table(true);
  /** Made when first needed. @type {Table | undefined} */
  let rivals;
  /** The player whose board was asked for. @type {string | null} */
  let picked = null;
  /** @type {Player[] | undefined} */
  let shownPlayers;
  /** Whose run the gauges show. @type {Player | undefined} */
  let gauged;
  /** When this page heard the host's last call. @type {number | undefined} */
  let calledAt;
  /** Since when a resignation has had no answer. @type {number | undefined} */
  let resignedAt;
  let toldOfSilence = false;

  const [time, moves, home] = [gauge("time"), gauge("moves"), gauge("home")];
  const controls = controlsView(app, seat, own, el, standings);
  const lanes = lanesView(seat.options, (id) => {
    picked = id;
    shownPlayers = undefined;
    draw();
  });
  const count = h("b");
  // Whoever races a bot or a ghost has passed the lobby's rules by.
  const automatic = seat.race.options.auto_home ? t("ruleAutoHome") : "";
  const primer = h("p", "quiet", `${t("ruleHome")} ${t("ruleBuild")} ${automatic}`);
  const countdown = h("div", { class: "countdown", role: "timer" }, count, t("getReady"), primer);
  const hidden = h("p", "quiet");
  const par = parLine(seat);
  const felt = h("div", "felt");
  const wait = waitView(app, seat, el);
  const remove = laterButton(app, "host", "players", t("removeSomebody"), (part) =>
    part.askWhomToRemove(el, seat),
  );
  const readmit = laterButton(app, "host", "readmit", t("readmit"), (part) => part.askReadmit(app, el, seat));
  const react = button("react", "🙂", () => reactions.toggle(), "react");
  set(react, { "aria-label": t("react"), "aria-expanded": "false" });
  const course = h("div", "course", lanes.el, react);
  el.append(
    h("div", "gauges", time.el, moves.el, home.el, controls.gear(remove, readmit)),
    controls.el,
    wait.el,
    wait.ways,
    course,
    felt,
    par.el,
  );
  el.append(own.announcer.el);
  if (!seat.watch) {
    summon(app.signal);
    countGame(seat.race.code);
  }
  const reactions = reactionsView(app, seat, react, lanes.laneOf);
  seat.onReaction = reactions.show;

  /** The leaders and oneself, to be read out. */
  function standings() {
    const { players } = seat.race;
    const names = distinctNames(players);
    /** @param {Player} player */
    const line = (player) =>
      `${placeOf(player, players)}. ${labelled(player, names[player.id])}: ${t("toldCount", { n: player.home })}`;
    return ranked(players)
      .filter(({ id }, i) => i < LEADERS || id === seat.you)
      .map(line)
      .join(" ");
  }

  /** @param {HTMLElement} content */
  const lay = (content) => content.parentNode === felt || fill(felt, content);

  /** @param {Player | undefined} rival @param {string} name */
  function showTable(rival, name) {
    const { run, race } = seat;
    if (race.phase === "countdown") lay(countdown);
    else if (rival?.board) {
      rivals ??= new Table();
      lay(rivals.el);
      rivals.show(rival.board);
    } else if (run && !rival) {
      lay(own.el);
      own.online = seat.online;
      own.follow(run);
    } else {
      lay(hidden);
      write(hidden, run ? t("boardAhead", { name }) : t("boardsClosed"));
    }
  }

  /** Of all that rivals do, only finishing on the podium is announced. @param {Player[]} before */
  function tellFinishers(before) {
    const winners = seat.race.players.filter(({ status }) => status === "won");
    const fresh = winners.find(({ id }) => before.some((old) => old.id === id && old.status !== "won"));
    if (!fresh || fresh.id === seat.you || winners.length > 3) return;
    own.announcer.tell(t("toldFinish", { name: labelled(fresh, fresh.label ?? fresh.name) }));
  }

  function tellLastCall() {
    const { now } = seat.connection;
    calledAt ??= now;
    const n = Math.max(1, Math.round(((seat.race.ends_at ?? now) - now) / 1000));
    if (now - calledAt < LAST_CALL_SHOWN) app.say(t("lastCall", { n }));
  }

  /** @param {number} now */
  function tellOfSilence(now) {
    resignedAt = seat.resigning ? (resignedAt ?? now) : undefined;
    const isSilent = now - (resignedAt ?? now) > QUICK_ANSWER;
    if (isSilent || toldOfSilence) app.say(isSilent ? t("waitingForServer") : "");
    toldOfSilence = isSilent;
  }

  /** How one's own run ended, and whether there is a rival to watch. */
  function ownCaption() {
    const { race, run, me } = seat;
    if (!me || !run) return "";
    const open = race.players.some((player) => player !== me && player.board);
    return t(open ? "pickRival" : "rivalsAhead", { status: t(me.status) });
  }

  function draw() {
    const { race, run, me } = seat;
    if (!run) picked ??= ranked(race.players).find((player) => player.board)?.id ?? null;
    const rival = race.players.find(({ id }) => id === picked && !(run && id === seat.you));
    const name = rival ? labelled(rival, distinctNames(race.players)[rival.id]) : "";
    // Once one's run is over every lane answers a tap, if only with why its board is hidden.
    const over = Boolean(run) && !attempt && me?.status !== "playing";
    if (race.players !== shownPlayers) lanes.show(race.players, seat.you, rival?.id ?? null, over);

    gauged = rival ?? me;
    write(moves.value, rival?.moves ?? run?.board.seq ?? 0);
    write(home.value, `${rival?.home ?? (run ? cardsHome(run.board) : 4 * startOf(seat.options).height)}/52`);
    moves.el.hidden = home.el.hidden = !rival && seat.watch;
    const active = !seat.watch && me?.status === "playing";
    controls.el.hidden = !active || Boolean(rival);
    controls.update(startOf(seat.options).redeals);
    par.update();
    wait.update(controls.el.hidden, rival ? t("boardOf", { name }) : ownCaption());
    remove.hidden = !seat.inCharge || !race.players.some((player) => player !== me && !kindOf(player));
    readmit.hidden = !seat.inCharge || !race.removed_players;
    react.hidden = race.players.length < 2 || attempt || !race.options.reactions;
    // The table measures the room that the rest has left it, so it comes last.
    showTable(rival, name);
    if (shownPlayers && race.players !== shownPlayers) tellFinishers(shownPlayers);
    shownPlayers = race.players;
    if (race.last_call) tellLastCall();
    tick();
  }

  function tick() {
    const { race, connection } = seat;
    const { now } = connection;
    const left = (race.ends_at ?? Infinity) - now;
    const result = gauged && gauged.status !== "playing" ? gauged.time_ms : null;
    const hurry = result === null && left < HURRY && race.phase === "running";
    const elapsed = now - (gauged?.starts_at ?? race.starts_at ?? now);
    const seconds = Math.ceil(((race.starts_at ?? now) - now) / 1000);
    // Our idea of the server's time can be a little off, and the count must not start at 4.
    write(count, Math.max(1, Math.min(seconds, race.options.countdown)));
    write(time.label, t(hurry ? "timeLeft" : result === null ? "time" : "timeHome"));
    write(time.value, clockText(hurry ? left + 999 : (result ?? elapsed)));
    if (hurry && left > HURRY - 2000 && !time.el.matches(".hurry")) own.announcer.tell(t("toldHurry"));
    time.el.classList.toggle("hurry", hurry);
    tellOfSilence(now);
    wait.tick();
  }

  return { el, update: () => own.redraw(seat.run, draw), tick };
}
