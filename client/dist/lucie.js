import{b as r}from"./chunk-T6U5QBLM.js";import"./chunk-5ST6KQO4.js";import"./chunk-FMM6Q7TD.js";import{Qa as o,Ra as e,b as t}from"./chunk-CM2KTTJK.js";o(r);export{e as LucieRace,t as text};
