import{b as r}from"./chunk-SSFHLLPX.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{ab as o,b as t,bb as m}from"./chunk-SR3IC6KS.js";o(r);export{m as LucieRace,t as text};
