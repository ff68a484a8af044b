/** The French of `screens/learn/text.js`. */
export default {
  lessons: "Leçons",
  lessonStep: "Leçon {n} : {title}",
  lessonNext: "Leçon suivante",
  lessonReset: "Rejouer",
  lessonHint: "Indice",
  lessonHint_home: "{card} peut monter. Touchez cette carte.",
  lessonHint_build: "Touchez {card} pour poser cette carte sur la suivante de sa couleur.",
  lessonHint_redeal: "Rien ne bouge. Appuyez sur Redonner.",
  lessonHint_merci: "Appuyez sur Merci, puis choisissez {card}.",
  lessonStray: "{card} ne va pas là : une carte monte, ou va sur la suivante de sa couleur. Touchez-la.",
  learnLeave: "‹ Lucie",
  learnSkip: "Passer",
  learnRace: "Défier un robot",
  learnLobby: "Salon",
  learnToLobby: "Retour au salon",
  learnFinish: "Jouer une partie",
  lesson_home: "Les as montent",
  lessonGoal_home: "Montez cinq cartes.",
  lessonRule_home:
    "Chaque couleur monte sur sa fondation, de l’as au roi. Seule la carte du dessus d’un éventail bouge. Touchez-la.",
  lessonSlip_home: "Une fondation ne prend que sa couleur, l’as d’abord. 2♠︎ attend que A♠︎ monte.",
  lessonDone_home: "Bien joué. Chaque carte qui part en découvre une autre. Montez les 52 pour gagner.",
  lesson_build: "Descendre dans la couleur",
  lessonGoal_build: "Montez toutes les cartes.",
  lessonRule_build:
    "Une carte va aussi sur la suivante de sa couleur, une à la fois. V♥︎ et D♥︎ peuvent bouger. Regardez sous une carte avant de la couvrir.",
  lessonSlip_build:
    "V♥︎ bloque D♥︎, car les cartes ne bougent jamais ensemble, et 9♥︎ reste dessous. Recommencez par D♥︎.",
  lessonDone_build:
    "Bien joué. D♥︎ a libéré 9♥︎ avant d’être couverte. Une carte posée ne peut plus que monter.",
  lesson_redeal: "Rien ne bouge ? Redonnez",
  lessonGoal_redeal: "Montez toutes les cartes.",
  lessonRule_redeal:
    "Un éventail vide le reste. Jouez jusqu’à ce que rien ne bouge, puis redonnez : les éventails sont battus, les fondations restent.",
  lessonSlip_redeal:
    "Un roi ne peut que monter, et rien ne remplit un éventail vide. Pour passer sous R♠︎, jouez ce qui peut l’être, puis redonnez.",
  lessonDone_redeal:
    "Bien joué. On redonne deux fois par partie, et chaque carte montée allège le tableau suivant.",
  lesson_merci: "La merci",
  lessonGoal_merci: "Gagnez le dernier tableau.",
  lessonRule_merci:
    "Au troisième tableau, on ne redonne plus, mais la merci ramène une carte enfouie sur le dessus. Laquelle n’a pas d’autre issue ?",
  lessonSlip_merci:
    "La merci est utilisée, et 10♠︎ reste sous R♠︎, qui ne peut pas partir avant lui. Recommencez et libérez 10♠︎.",
  lessonDone_merci:
    "Bien joué : seule la merci libère une carte sous son propre roi. Vous connaissez tous les coups.",
};
