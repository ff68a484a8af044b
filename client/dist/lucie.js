import{b as r}from"./chunk-245PYUJB.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{b as t,cb as o,db as m}from"./chunk-FWVZWMLU.js";o(r);export{m as LucieRace,t as text};
