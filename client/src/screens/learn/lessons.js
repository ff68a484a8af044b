/**
 * The lessons' positions. The list is strict JSON, as tests/learn/test_lessons.py reads it too.
 * @typedef {object} Lesson
 * @property {"home" | "build" | "redeal" | "merci" | "find"} name
 * @property {number} layout
 * @property {string[]} fans bottom card first. Every other card is home.
 * @property {string[]} [redeal] the next layout, which is what `seed` deals
 * @property {string} [seed]
 * @property {number} goal how many cards are home at the end
 * @property {string} tempting the wrong move that the lesson is about
 */

/** @type {Lesson[]} */
// biome-ignore format: JSON
export const LESSONS = [
  {
    "name": "home",
    "layout": 1,
    "fans": ["4H 8S JS", "9S 2H AH", "TS 3S 7H", "QH 6S 2S", "KS AS 3H", "6H QS 9H", "5S TH 5H", "8H 7S KH", "4S", "JH"],
    "goal": 31,
    "tempting": "build 2S"
  },
  {
    "name": "build",
    "layout": 1,
    "fans": ["QS TH JH", "9H QH", "KH", "KS"],
    "goal": 52,
    "tempting": "build JH"
  },
  {
    "name": "redeal",
    "layout": 1,
    "fans": ["JS QH KS", "JD", "QD KH JH", "QS KD"],
    "seed": "14",
    "redeal": ["QS QD KH", "KD QH JS", "KS"],
    "goal": 52,
    "tempting": "build KS"
  },
  {
    "name": "merci",
    "layout": 3,
    "fans": ["QS JS", "TH TS KS", "QH JH", "KH"],
    "goal": 52,
    "tempting": "merci TH"
  },
  {
    "name": "find",
    "layout": 1,
    "fans": ["8H JS KC", "QD TH 9H", "KD 7H 9S", "8S QC TS", "JH JD KS", "QS QH KH"],
    "goal": 35,
    "tempting": "build 9H"
  }
];
