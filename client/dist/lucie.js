import{b as r}from"./chunk-J4EEGI5D.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{ab as o,b as t,bb as m}from"./chunk-LINM6O4R.js";o(r);export{m as LucieRace,t as text};
