import{a,m as b}from"./chunk-4T6GQGMR.js";import"./chunk-BF4VTDZV.js";import"./chunk-AMNQXGPW.js";export{b as startScreen,a as styles};
