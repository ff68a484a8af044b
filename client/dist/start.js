import{a,m as b}from"./chunk-2UA3G3IH.js";import"./chunk-F5KMG44H.js";import"./chunk-OF4EXQZM.js";export{b as startScreen,a as styles};
