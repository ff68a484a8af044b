/** The French of `screens/host/text.js`. */
export default {
  removeTitle: "Exclure {name}",
  removeConfirm: "Exclure",
  removeAsk: "Cette personne ne pourra pas revenir dans la course.",
  removeAskSeries: "Cette personne ne pourra pas revenir dans cette série.",
  removeWhom: "Qui voulez-vous exclure ?",
  assistTitle: "Aide pour {name}",
  assistAbout: "Elle vaut aussi pour les courses suivantes. Les joueurs la voient, mais pas le projecteur.",
  assistSave: "Enregistrer",
  error_host_stays: "L’hôte d’une série ne peut pas être exclu.",
};
