import{a,n as b}from"./chunk-JRXETHTH.js";import"./chunk-3U5OFIDF.js";import"./chunk-46I3UV67.js";export{b as open,a as styles};
