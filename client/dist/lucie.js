import"./chunk-R2U5GKZO.js";import"./chunk-XSGPRYQX.js";import"./chunk-4HEBTXLA.js";import{Fa as b,a}from"./chunk-JFTABLPY.js";export{b as LucieRace,a as text};
