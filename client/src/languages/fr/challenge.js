/** The French of `screens/challenge/text.js`. */
export default {
  challenged: "Jouez la même donne contre une partie enregistrée.",
  challengeTitle: "Battrez-vous {name} ?",
  ghostResult: "{n} sur 52 en {time}",
  accept: "Relever le défi",
  error_no_such_challenge: "Le lien de ce défi est tronqué ou mal saisi.",
};
