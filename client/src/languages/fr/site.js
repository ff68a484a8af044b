/** The French of `ui/site-text.js`. */
export default {
  siteLogin: "Se connecter pour jouer",
  siteOpen: "Ouvrir sur {host}",
  sitePlayingAs: "Vous jouez sous le nom de {name}.",
  siteOwnReview: "Ici, vous ne pouvez revoir que votre propre partie.",
  siteUnopened: "Cette page ne montre que sa propre partie : elle ne peut pas ouvrir votre lien.",
  siteForgets: "Ici, ce navigateur peut oublier vos parties.",
  siteOwnTab: "Ouvrir un onglet",
  siteOwnTabCopy: "Copiez ceci dans un nouvel onglet, et gardez-le secret :",
  siteDismiss: "Fermer",
  siteWaiting: "En attente de votre identification par le site…",
  siteWrongOrigin:
    "Cette page ne peut pas identifier de lecteurs : son adresse n’est pas une des origines du site.",
  siteIdentityInAddress: "Une identité ne doit pas figurer dans l’adresse du cadre. Envoyez-la par message.",
  error_signed_only: "Cette partie est réservée aux lecteurs connectés à son site.",
  error_name_signed: "Votre nom vient du site. C’est là qu’il se change.",
  error_no_such_site: "Le serveur Lucie ne connaît pas ce site. Vérifiez la clé du site.",
  error_bad_identity: "Le site n’a pas pu vous identifier. Reconnectez-vous, ou prévenez son responsable.",
  error_identity_expired: "Votre connexion a expiré. Rechargez la page, ou reconnectez-vous.",
};
