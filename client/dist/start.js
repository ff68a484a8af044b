import{a,m as b}from"./chunk-L4OQWB4H.js";import"./chunk-MUMR2JKJ.js";import"./chunk-KPRBA4ZZ.js";export{b as startScreen,a as styles};
