/** The French of `screens/host/text.js`. */
export default {
  removeTitle: "Exclure {name}",
  removeConfirm: "Exclure",
  removeAsk: "Cette personne ne reviendra dans la course que si vous la réadmettez.",
  removeAskSeries: "Cette personne ne reviendra dans la série que si vous la réadmettez.",
  removeWhom: "Qui voulez-vous exclure ?",
  readmitWhom: "Qui voulez-vous réadmettre ?",
  readmitAbout: "Cette personne pourra toucher « Réessayer », ou ouvrir le lien.",
  readmitNobody: "Il n’y a personne à réadmettre.",
  assistTitle: "Aide pour {name}",
  assistAbout: "Elle vaut aussi pour les courses suivantes. Les joueurs la voient, mais pas le projecteur.",
  assistSave: "Enregistrer",
};
