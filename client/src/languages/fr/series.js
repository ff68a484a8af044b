/** The French of `screens/series/text.js`. */
export default {
  seriesSoFar: "Classement après {n} sur {races}",
  seriesFinal: "Classement final",
  seriesYouWin: "Vous gagnez la série !",
  seriesWinner: "{name} gagne la série",
  seriesTie: "La série finit sur une égalité",
  seriesYourPlace: "Votre place finale : {place} sur {n} · {score}",
  seriesPoint: "1 pt",
  seriesPoints: "{n} pts",
  seriesNext: "Course suivante",
  seriesAgain: "Nouvelle série",
  seriesJoin: "Rejoindre la nouvelle série",
  seriesWaits: "L’hôte lance la course suivante. Vous y serez conduit.",
  seriesHostGone: "L’hôte est hors ligne. Au bout de deux minutes, un joueur le remplace.",
};
