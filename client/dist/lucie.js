import{b as r}from"./chunk-PXM23I45.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{Ua as o,Va as m,b as t}from"./chunk-HTTCNB5U.js";o(r);export{m as LucieRace,t as text};
