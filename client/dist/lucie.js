import{b as r}from"./chunk-YRGVEKUZ.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{Sa as o,Ta as m,b as t}from"./chunk-HOZM7CED.js";o(r);export{m as LucieRace,t as text};
