/** The French of `ui/text.js`. */
export default {
  soloResult: "Cartes montées : {n} sur 52",
  challenge: "Défier un ami",
  toPractice: "Entraînement",
  leaderboard: "Classement",
  suspect:
    "Cette partie semble trop rapide pour une personne, ou l’administrateur du serveur l’a signalée. Elle ne compte ni au classement, ni pour un club, ni comme record.",

  renames: "Ce nom remplacera {name}, même dans les anciens classements.",
  error_unknown_player: "Votre joueur n’existe plus. Il a peut-être été supprimé sur un autre appareil.",
  error_name_empty: "Un nom doit avoir un caractère visible.",
  error_name_long: "Un nom compte au plus {limit} caractères. Celui-ci en a {length}.",
  error_name_character: "Ce nom contient un caractère impossible à afficher. Retapez-le.",
  error_name_marks: "Ce nom a trop d’accents sur une même lettre.",
  error_name_blocked: "Ce serveur n’accepte pas un mot de ce nom.",
  error_solver_busy: "Le solveur est occupé. Réessayez dans un instant.",
  error_solver_stopped: "Le solveur s’est arrêté avant d’avoir une réponse. Réessayez.",
  error_solver_too_hard: "Cette position est trop difficile pour le solveur, qui n’a pas de réponse.",
};
