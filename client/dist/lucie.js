import{b as r}from"./chunk-6MFQDQIH.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{ab as o,b as t,bb as m}from"./chunk-BVCRIMYW.js";o(r);export{m as LucieRace,t as text};
