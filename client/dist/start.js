import{a,t as b}from"./chunk-SKLZDENG.js";import"./chunk-NPUQ5ZMV.js";import"./chunk-JTNMDIGD.js";export{b as open,a as styles};
