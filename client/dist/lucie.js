import"./chunk-3TXV5UOB.js";import"./chunk-Z3BHGM3I.js";import"./chunk-4HEBTXLA.js";import{Fa as b,a}from"./chunk-DYVK5JZW.js";export{b as LucieRace,a as text};
