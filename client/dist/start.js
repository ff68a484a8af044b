import{a,t as b}from"./chunk-6CUJZGYC.js";import"./chunk-OLN3ZNVM.js";import"./chunk-SR3IC6KS.js";export{b as open,a as styles};
