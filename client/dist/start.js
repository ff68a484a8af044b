import{a,m as b}from"./chunk-BEWRUSIF.js";import"./chunk-DARFZM5X.js";import"./chunk-DYVK5JZW.js";export{b as startScreen,a as styles};
