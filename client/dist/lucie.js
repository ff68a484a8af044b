import"./chunk-3APSEVNZ.js";import"./chunk-HV6R7XBW.js";import"./chunk-4HEBTXLA.js";import{Fa as b,a}from"./chunk-OF4EXQZM.js";export{b as LucieRace,a as text};
