import{a,q as b}from"./chunk-ZLPAAUQT.js";import"./chunk-IOCARBWO.js";import"./chunk-HTTCNB5U.js";export{b as open,a as styles};
