import{b as r}from"./chunk-CZHZTGTD.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{Za as o,_a as m,b as t}from"./chunk-XCI5CEFB.js";o(r);export{m as LucieRace,t as text};
