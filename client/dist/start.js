import{a,t as b}from"./chunk-HUQUILUL.js";import"./chunk-Z7RTEXRP.js";import"./chunk-MXJ7HITG.js";export{b as open,a as styles};
