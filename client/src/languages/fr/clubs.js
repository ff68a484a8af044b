/** The French of `ui/clubs-text.js`. */
export default {
  clubNew: "Nouveau club",
  clubName: "Nom du club",
  clubNameNeeded: "Donnez un nom au club.",
  clubMake: "Créer le club",
  clubInvite: "Inviter",
  clubInviteTo: "Inviter dans {name}",
  clubJoined: "Vous avez rejoint {name}.",
  clubNotFound: "Club introuvable",
  clubAnyway: "Le lien est bon : l’ouvrir",
  clubLeave: "Quitter",
  clubLeaveTitle: "Quitter {name} ?",
  clubLeaveAsk: "Il vous faudra son lien pour y revenir.",
  error_bad_club: "Le lien de ce club est abîmé. Redemandez-le.",
  error_club_link: "Le lien de ce club semble abîmé ou tronqué. Redemandez-le.",
  error_too_many_clubs: "Vous pouvez être dans {limit} clubs. Quittez-en un d’abord.",
  error_club_removed: "Le responsable vous a exclu de ce club.",
  error_club_moved:
    "Votre place dans ce club est sur un autre appareil. Ouvrez le lien du club pour la reprendre.",
  error_club_full: "Ce club est complet : il compte {limit} membres.",
};
