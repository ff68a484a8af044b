import{a,t as b}from"./chunk-TXXLMZHV.js";import"./chunk-KY2OKKLS.js";import"./chunk-CMH7TA3C.js";export{b as open,a as styles};
