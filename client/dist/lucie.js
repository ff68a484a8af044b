import"./chunk-ONF5QTUK.js";import"./chunk-TSA3CVCE.js";import"./chunk-4HEBTXLA.js";import{Fa as b,a}from"./chunk-WF6GTOET.js";export{b as LucieRace,a as text};
