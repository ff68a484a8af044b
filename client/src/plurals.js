/** How the forms of a plural are named in the table of words. */

/** These singulars have public keys of their own, which sites replace. @type {Record<string, string>} */
const SINGULARS = {
  costMany: "costOne",
  hintsTaken: "hintTaken",
  hintUndoTimes: "hintUndoOnce",
  lateMoves: "lateMove",
  mistakes: "oneMistake",
  roundWaits: "roundWaitsOne",
  seriesPoints: "seriesPoint",
  tryGoal: "tryGoalOne",
  wallPlayers: "wallOnePlayer",
  wallPoints: "wallOnePoint",
};

/** The general form is under the text's own key, and the others are like `KEY_few`. @param {string} key @param {string} form from `Intl.PluralRules` */
export const keyOfForm = (key, form) =>
  form === "other" ? key : (form === "one" && SINGULARS[key]) || `${key}_${form}`;
