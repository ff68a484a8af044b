import{a,n as b}from"./chunk-AAJWDPSX.js";import"./chunk-AFGH74UC.js";import"./chunk-C7PEYVAK.js";export{b as open,a as styles};
