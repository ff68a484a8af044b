import{b as r}from"./chunk-GKQ5E7ZU.js";import"./chunk-5ST6KQO4.js";import"./chunk-FMM6Q7TD.js";import{Qa as o,Ra as e,b as t}from"./chunk-FZ2V773T.js";o(r);export{e as LucieRace,t as text};
