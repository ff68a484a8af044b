import{a,n as b}from"./chunk-FN4PKLVB.js";import"./chunk-IEDNNE76.js";import"./chunk-YYKJ6E6Q.js";export{b as startScreen,a as styles};
