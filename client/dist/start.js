import{a,m as b}from"./chunk-FHXKT5TN.js";import"./chunk-ML4CV532.js";import"./chunk-H7SF7OHM.js";export{b as startScreen,a as styles};
