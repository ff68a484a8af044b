import"./chunk-DQVAVCWV.js";import"./chunk-NP5BDQPO.js";import"./chunk-4HEBTXLA.js";import{Fa as b,a}from"./chunk-5VVNFFBS.js";export{b as LucieRace,a as text};
