import{a,n as b}from"./chunk-ZDCUBFSJ.js";import"./chunk-524WDKGS.js";import"./chunk-ZG5CDC4Q.js";export{b as open,a as styles};
