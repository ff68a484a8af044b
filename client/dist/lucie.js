import{b as r}from"./chunk-2FTQZIOY.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{b as t,cb as o,db as m}from"./chunk-XWUFJ6NF.js";o(r);export{m as LucieRace,t as text};
