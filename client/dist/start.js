import{a,q as b}from"./chunk-YPAVVDZC.js";import"./chunk-S4UI64DO.js";import"./chunk-5Y4R7VPA.js";export{b as open,a as styles};
