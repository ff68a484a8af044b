import{a,m as b}from"./chunk-SBJCBVF2.js";import"./chunk-QHQEIYYK.js";import"./chunk-JZJ64OF7.js";export{b as startScreen,a as styles};
