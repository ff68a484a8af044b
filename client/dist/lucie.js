import"./chunk-P37ICLI5.js";import"./chunk-PU7ZRXCV.js";import"./chunk-4HEBTXLA.js";import{Fa as b,a}from"./chunk-XZWDEO4Q.js";export{b as LucieRace,a as text};
