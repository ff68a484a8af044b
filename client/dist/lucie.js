import{b as r}from"./chunk-YSBK3AV5.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{$a as m,_a as o,b as t}from"./chunk-4H64WIED.js";o(r);export{m as LucieRace,t as text};
