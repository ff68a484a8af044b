import{b as r}from"./chunk-BUOCXIWH.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{b as t,bb as o,cb as m}from"./chunk-JTNMDIGD.js";o(r);export{m as LucieRace,t as text};
