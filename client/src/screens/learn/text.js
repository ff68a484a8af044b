/** The lessons' words. They name the cards of `lessons.js`. */
import { t as base } from "../../table/text.js";
import { extend } from "../../text.js";

export const t = extend(
  {
    lessons: "Lessons",
    lessonStep: "Lesson {n}: {title}",
    lessonNext: "Next lesson",
    lessonReset: "Start again",
    lessonHint: "Hint",
    lessonHint_home: "{card} can go home. Tap it.",
    lessonHint_build: "Tap {card} to build it on the next higher card of its suit.",
    lessonHint_redeal: "Nothing moves. Press Redeal.",
    lessonHint_merci: "Press Merci, then choose {card}.",
    lessonStray:
      "{card} cannot go there: only home, or on the next higher of its suit. A tap finds its place.",
    learnLeave: "‹ Lucie",
    learnSkip: "Skip",
    learnRace: "Race a bot",
    learnLobby: "Lobby",
    learnToLobby: "Back to the lobby",
    learnFinish: "Play a full deal",

    lesson_home: "Aces go home",
    lessonGoal_home: "Bring five cards home.",
    lessonRule_home:
      "Each suit goes home to its foundation at the top: ace, 2, 3 and on to the king. Only a fan’s uncovered card moves. Tap it.",
    lessonSlip_home: "A foundation takes only its own suit, ace first. 2♠︎ must wait until A♠︎ is home.",
    lessonDone_home: "Well played. Each card that leaves uncovers another. All 52 at home wins the game.",

    lesson_build: "Build down in suit",
    lessonGoal_build: "Bring every card home.",
    lessonRule_build:
      "A card also goes on the next higher of its suit, one card at a time. J♥︎ and Q♥︎ can both move. Look under a card before you cover it.",
    lessonSlip_build:
      "J♥︎ now pins Q♥︎, as cards never move together, and 9♥︎ is trapped under both. Start again and move Q♥︎ first.",
    lessonDone_build: "Well played. You moved Q♥︎ off 9♥︎ before covering it. A built card can only go home.",

    lesson_redeal: "Stuck? Redeal",
    lessonGoal_redeal: "Bring every card home.",
    lessonRule_redeal:
      "An empty fan stays empty. Play until nothing moves, then redeal: the fans are shuffled, and the foundations stay.",
    lessonSlip_redeal:
      "A king only goes home, and no card may fill an empty fan. To get under K♠︎, play what you can, then redeal.",
    lessonDone_redeal:
      "Well played. A game has two redeals, and each card at home makes the next layout smaller.",

    lesson_merci: "The merci",
    lessonGoal_merci: "Win the last layout.",
    lessonRule_merci:
      "The third layout has no redeal, but one merci: it pulls a buried card to the top of its fan. Which card can nothing else free?",
    lessonSlip_merci:
      "The merci is spent, and 10♠︎ is still under K♠︎, which cannot leave before it. Start again and free 10♠︎.",
    lessonDone_merci:
      "Well played: only the merci frees a card under its own king. You know all the moves now.",
  },
  base,
);
