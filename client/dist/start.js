import{a,n as b}from"./chunk-VLOH6XKH.js";import"./chunk-H3CPZWGV.js";import"./chunk-ZK75UN5N.js";export{b as startScreen,a as styles};
