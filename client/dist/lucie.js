import"./chunk-73KZTSWT.js";import"./chunk-C45XHJBR.js";import"./chunk-4HEBTXLA.js";import{Fa as b,a}from"./chunk-AMNQXGPW.js";export{b as LucieRace,a as text};
