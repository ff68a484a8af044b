import{b as r}from"./chunk-5D7OOWDT.js";import"./chunk-5ST6KQO4.js";import"./chunk-FMM6Q7TD.js";import{Qa as o,Ra as e,b as t}from"./chunk-QBBY6FQU.js";o(r);export{e as LucieRace,t as text};
