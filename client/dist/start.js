import{a,n as b}from"./chunk-IR53NXT5.js";import"./chunk-VRUC2HXY.js";import"./chunk-QBBY6FQU.js";export{b as open,a as styles};
