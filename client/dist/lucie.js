import{b as r}from"./chunk-X4LGTP6T.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{ab as o,b as t,bb as m}from"./chunk-MXJ7HITG.js";o(r);export{m as LucieRace,t as text};
