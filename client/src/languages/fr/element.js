/** The French of `element/text.js`. */
export default {
  originRefused: "Ce site ne peut pas encore utiliser le serveur Lucie. Lancez le serveur avec : {flag}",
};
