import{b as r}from"./chunk-QGL43Y2X.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{Sa as o,Ta as e,b as t}from"./chunk-C7PEYVAK.js";o(r);export{e as LucieRace,t as text};
