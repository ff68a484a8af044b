import{a,t as b}from"./chunk-EPVHWEYY.js";import"./chunk-TTOUIQV3.js";import"./chunk-7A2ZJAVR.js";export{b as open,a as styles};
