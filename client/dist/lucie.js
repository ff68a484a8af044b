import"./chunk-BRZWPNIE.js";import"./chunk-UQLDAGZO.js";import"./chunk-4HEBTXLA.js";import{Fa as b,a}from"./chunk-H7SF7OHM.js";export{b as LucieRace,a as text};
