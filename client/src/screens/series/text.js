import { extend } from "../../text.js";

export const t = extend({
  seriesSoFar: "Standings after {n} of {races}",
  seriesFinal: "Final standings",
  seriesYouWin: "You win the series!",
  seriesWinner: "{name} wins the series",
  seriesTie: "The series ends in a tie",
  seriesYourPlace: "Your final place: {place} of {n} · {score}",
  seriesPoint: "1 pt",
  seriesPoints: "{n} pts",
  seriesNext: "Next race",
  seriesAgain: "New series",
  seriesJoin: "Join the new series",
  seriesWaits: "The host starts the next race. You will be taken there.",
  seriesHostGone: "The host is offline. After two minutes, a player stands in.",
});
