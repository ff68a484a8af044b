import{a,n as b}from"./chunk-B4EJHF4C.js";import"./chunk-WMKADF3Y.js";import"./chunk-YYP2EZL6.js";export{b as startScreen,a as styles};
