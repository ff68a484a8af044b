import"./chunk-HV6PVSJP.js";import"./chunk-W4BMSC2L.js";import"./chunk-4HEBTXLA.js";import{Fa as b,a}from"./chunk-KPRBA4ZZ.js";export{b as LucieRace,a as text};
