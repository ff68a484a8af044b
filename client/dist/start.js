import{a,n as b}from"./chunk-CYIJQVPR.js";import"./chunk-OHWV3WWK.js";import"./chunk-AE5TP2E7.js";export{b as startScreen,a as styles};
