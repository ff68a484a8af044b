import{b as r}from"./chunk-FMIUIAFN.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{ab as o,b as t,bb as m}from"./chunk-7A2ZJAVR.js";o(r);export{m as LucieRace,t as text};
