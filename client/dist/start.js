import{a,n as b}from"./chunk-IAIWYZPC.js";import"./chunk-MOXUWURY.js";import"./chunk-HOZM7CED.js";export{b as open,a as styles};
