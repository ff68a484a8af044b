/**
 * Every word that the client shows. A page replaces any of them with `Object.assign(text, {…})`.
 * Parts that load later bring a `text.js` of their own, whose keys join this table and are replaced in the same way.
 * @import { Card } from "./game/types.js"
 */

export const text = {
  /** For dates, numbers and screen readers. Empty is English, with the formats of the browser's region. */
  locale: "",
  title: "Lucie",
  yourName: "Your name",
  guestName: "{mood} {animal}",
  guestMoods: "Lucky Merry Swift Clever Bold Calm Sunny Nimble Patient Jolly Keen Gentle",
  guestAnimals: "Otter Fox Heron Panda Robin Badger Lynx Koala Puffin Hare Wren Seal",
  quickRace: "Quick race",
  toLearn: "Learn to play",
  join: "Join",
  sit: "Take a seat",
  watch: "Just watch",
  reconnecting: "No connection. Trying again…",
  unreachable: "The server cannot be reached.",
  waitingForServer: "Waiting for the server…",
  retry: "Try again",
  playHere: "Play here",
  toStart: "‹ Lucie",
  cancel: "Cancel",
  close: "Close",

  options: "Options",
  rules: "Rules",
  rules_merci: "With merci",
  rules_classic: "Classic",
  difficulty: "Difficulty",
  difficulty_easy: "Easy",
  difficulty_medium: "Medium",
  difficulty_hard: "Hard",
  difficulty_expert: "Expert",
  difficulty_any: "Any fair deal",
  difficulty_random: "Any shuffle, fair or not",
  time_limit: "Time limit",
  minutes: "{n} min",
  hours: "{n} h",
  seed: "Seed",
  chosen: "Chosen deal",
  undo: "Undo",
  hints: "Hints",

  link: "Invitation link",
  copy: "Copy",
  copied: "Link copied.",
  copyYourself: "The link is selected: copy it from there.",
  share: "Share",
  qr: "QR code of the link",
  reach_computer:
    "This link works only on this computer. For friends on your network, start the server with `--host 0.0.0.0`. For friends elsewhere, open a tunnel and start the race at its address.",
  reach_network:
    "This link works only on this network. For friends elsewhere, open a tunnel and start the race at its address.",
  players: "Players",
  bot: "bot",
  /** Beside the name of somebody whose finished run is played back. */
  ghost: "earlier",
  fair: "A fair deal: perfect play of the visible cards wins.",
  unfair: "Not a fair deal: even perfect play may not win.",
  unchecked: "Any shuffle: even perfect play may not win.",
  howTo: "How to play",
  ruleHome: "Bring all 52 cards home, ace to king in each suit. Tap a fan’s top card to play it.",
  ruleBuild: "A card also goes on the next higher of its suit: 7♥︎ on 8♥︎. Empty fans stay empty.",
  ruleRedeal: "When nothing moves, redeal. You may do so twice.",
  ruleMerci: "In the last layout, the merci pulls one buried card to the top.",
  ruleAutoHome: "Cards that can go home do so by themselves.",
  ruleRank: "Most cards home wins, then the faster time.",

  time: "Time",
  moves: "Moves",
  home: "Home",
  table: "Table",
  redeal: "Redeal",
  redealsLeft: "{n} left",
  merci: "Merci",
  merciLater: "layout 3",
  merciReady: "1 left",
  merciUsed: "spent",
  merciPick: "Tap the buried card that you want on top.",
  merciTitle: "Pull {card} to the top?",
  merciAsk: "You have one merci, and cannot take it back.",
  merciConfirm: "Spend the merci",
  resign: "Resign",
  resignAsk: "Your run ends here. The cards that are home still count.",
  finish: "Finish",
  stuckUndo: "Nothing moves any more. Undo, or press Finish.",
  stuckFinish: "Nothing moves any more. Press Finish.",
  layout: "Layout {n}",
  offline: "Offline",
  playing: "Playing",
  won: "Solved",
  stuck: "Stuck",
  resigned: "Resigned",
  timed_out: "Out of time",

  buried: "{card} is buried. Only a fan’s top card moves.",
  noTarget: "{card} goes home after {below}, or on {above} when that is on top.",
  kingStays: "A king only goes home: {card} waits for {below}.",
  notNext: "{card} goes home after {below}.",
  alreadyHome: "Nothing leaves a foundation.",
  notBlocked: "You may redeal only when nothing moves. {card} still can.",
  noRedeals: "No redeals are left.",
  noMerci: "Classic rules have no merci.",
  merciEarly: "The merci is for the third layout.",
  merciSpent: "Your merci is spent.",
  notBuried: "{card} is already on top.",
  nothingToUndo: "You have no move to take back.",
  redealFinal: "A redeal is final: undo stops there.",
  merciFinal: "The merci is final: undo stops there.",
  waiting: "Waiting for the server’s cards…",

  error_not_loaded: "Part of the game could not be loaded. Try again, or reload the page.",
  error_no_such_race: "No race has this code. It may be mistyped, or have expired.",

  card: "{rank} of {suit}",
  ranks: "A 2 3 4 5 6 7 8 9 10 J Q K",
  rankNames: "ace 2 3 4 5 6 7 8 9 10 jack queen king",
  suitNames: "clubs diamonds hearts spades",
};

/** The table as shipped, by which a language tells the page's words from ours. @type {Record<string, string>} */
export const english = { ...text };

/** Of the languages that we ship, the one that this browser likes best. */
export const preferred = () => navigator.languages.find((tag) => /^(en|fr)\b/.test(tag)) ?? "en";

/** @type {string | undefined} */
let region;

/** The language of the table's words, so that no date or number speaks another. */
export function locale() {
  if (text.locale) return text.locale;
  region ??= new Intl.Locale(new Intl.NumberFormat().resolvedOptions().locale).maximize().region ?? "US";
  return `en-${region}`;
}

const table = /** @type {Record<string, string>} */ (text);
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]/;

/** A right-to-left name would pull the punctuation beside it to its other side. @param {string} value */
export const isolated = (value) => (RIGHT_TO_LEFT.test(value) ? `\u2068${value}\u2069` : value);

/** @param {keyof typeof text} key @param {Record<string, unknown>} values */
export const t = (key, values = {}) =>
  text[key].replace(/{(\w+)}/g, (_, name) => isolated(`${values[name]}`));

/**
 * Add a part's words, but for those that the page has replaced already.
 * Returns `t`, knowing their keys and those of the layer that the part builds on.
 * @template {string} Key @template {string} [Known=never]
 * @param {Record<Key, string>} words @param {(key: Known) => string} [_base]
 * @returns {(key: Key | Known | keyof typeof text, values?: Record<string, unknown>) => string}
 */
export function extend(words, _base) {
  Object.assign(english, words);
  Object.assign(text, { ...words, ...text });
  return /** @type {any} */ (t);
}

/** The words of the language that is in the table now; none for English. @type {Record<string, string>} */
let spoken = {};

/** Turn the table to a language, and leave alone the words that the page has replaced. @param {Record<string, string>} words none for English */
export function speak(words) {
  for (const key of Object.keys({ ...spoken, ...words })) {
    if (table[key] !== (spoken[key] ?? english[key])) continue;
    const word = words[key] ?? english[key];
    if (word === undefined) delete table[key];
    else table[key] = word;
  }
  spoken = words;
}

/**
 * Our own words for a refusal where we have them, else the server's.
 * @param {{code: string, message: string, reason?: string, values?: Record<string, unknown>}} refusal
 */
export function explain({ code, message, reason, values }) {
  const key = [`error_${reason}`, `error_${code}`].find((known) => known in text);
  return key ? t(/** @type {any} */ (key), values) : message;
}

/** @param {Card} card @param {"ranks" | "rankNames"} form */
export const rankText = (card, form = "ranks") => text[form].split(" ")["A23456789TJQK".indexOf(card[0])];

/** "7♥". The variation selector keeps phones from drawing an emoji. @param {Card} card */
export const cardText = (card) => `${rankText(card)}${"♣♦♥♠"["CDHS".indexOf(card[1])]}\ufe0e`;

/** "7 of hearts" @param {Card} card */
export const cardName = (card) =>
  t("card", { rank: rankText(card, "rankNames"), suit: text.suitNames.split(" ")["CDHS".indexOf(card[1])] });

/** "1:05", "1:01:05", or with tenths "1:05.3". @param {number} ms */
export function clockText(ms, tenths = false) {
  const [, minutes, fraction] = /:(.+)(\..)/.exec(new Date(Math.max(ms, 0)).toISOString()) ?? [];
  const hours = Math.floor(ms / 3600000);
  return (hours > 0 ? `${hours}:${minutes}` : minutes.replace(/^0/, "")) + (tenths ? fraction : "");
}
