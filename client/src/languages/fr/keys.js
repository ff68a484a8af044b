/** The French of `screens/keys/text.js`. */
export default {
  keys: "Touches",
  keyEnter: "Entrée",
  keyShift: "Maj",
  keyEscape: "Échap",
  keys_arrows: "Choisir un éventail",
  keys_play: "Jouer la carte choisie",
  keys_type:
    "Jouer une carte par son nom : a, 2–10, j (valet), q (dame) ou k (roi), puis c ♣︎, d ♦︎, h ♥︎ ou s ♠︎",
  keys_depth: "Parcourir les cartes d’un éventail",
  keys_suit: "Aller à la carte voisine dans la couleur",
  keys_next: "Aller à la prochaine carte jouable",
  keys_foundations: "Lire les fondations",
  keys_players: "Lire le classement",
  keys_cancel: "Annuler",
  keys_list: "Afficher les touches",
};
