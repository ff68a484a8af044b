import{b as r}from"./chunk-MTHOYFBP.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{Sa as o,Ta as e,b as t}from"./chunk-46I3UV67.js";o(r);export{e as LucieRace,t as text};
