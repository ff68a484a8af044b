import{a,s as b}from"./chunk-UC37NS6C.js";import"./chunk-EN3DSMWX.js";import"./chunk-XCI5CEFB.js";export{b as open,a as styles};
