import{a,n as b}from"./chunk-H4MWBTDV.js";import"./chunk-CMMMELZZ.js";import"./chunk-CM2KTTJK.js";export{b as open,a as styles};
