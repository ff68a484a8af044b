/** The French of `screens/group/text.js`. */
export default {
  tellTitle: "Prévenir le groupe",
  tellLobby: "Une course de Lucie vous attend. Les mêmes cartes pour tous. Venez :",
  tellWaiting: "On vous attend pour une course de Lucie : {names}. Les mêmes cartes pour tous. Venez :",
  tellResults: "Les résultats de notre course de Lucie :",
  tellRow: "{place}. {name} : {home} sur 52 en {time}",
  tellRowOne: "{place}. {name} : 1 sur 52 en {time}",
  tellCopied: "Copié. Collez-le dans la discussion du groupe.",
  keepTitle: "Continuer ensemble",
  keepAbout:
    "Un club vous donne un seul lien pour toutes vos courses, avec un classement. Tous les joueurs de cette course sont invités.",
  error_club_offered: "Quelqu’un a déjà proposé un club.",
};
