import{b as r}from"./chunk-LX2E6RRT.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{Ta as o,Ua as m,b as t}from"./chunk-5Y4R7VPA.js";o(r);export{m as LucieRace,t as text};
