import{b as r}from"./chunk-C6LYD3YE.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{Sa as o,Ta as e,b as t}from"./chunk-ZG5CDC4Q.js";o(r);export{e as LucieRace,t as text};
