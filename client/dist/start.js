import{a,m as b}from"./chunk-PCJXWUFJ.js";import"./chunk-DZKVIPQ4.js";import"./chunk-DYVK5JZW.js";export{b as startScreen,a as styles};
