import{a,n as b}from"./chunk-ODW3537J.js";import"./chunk-XKWI6WAI.js";import"./chunk-H7TCNC5T.js";export{b as startScreen,a as styles};
