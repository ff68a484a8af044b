import{a,n as b}from"./chunk-NXXJQCP3.js";import"./chunk-7OBRGTIH.js";import"./chunk-OTI2S2GC.js";export{b as startScreen,a as styles};
