import{b as r}from"./chunk-BQA7LK72.js";import"./chunk-5ST6KQO4.js";import"./chunk-SMOI6TMJ.js";import{Ta as o,Ua as m,b as t}from"./chunk-7YUQYWE3.js";o(r);export{m as LucieRace,t as text};
