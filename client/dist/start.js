import{a,s as b}from"./chunk-SV2QHGVF.js";import"./chunk-UZTBKN5B.js";import"./chunk-RWS34EAW.js";export{b as open,a as styles};
