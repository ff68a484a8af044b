import{a,m as b}from"./chunk-J4FA7NBJ.js";import"./chunk-52YBLVNF.js";import"./chunk-WF6GTOET.js";export{b as startScreen,a as styles};
