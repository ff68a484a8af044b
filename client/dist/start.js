import{a,t as b}from"./chunk-M6JMM3PU.js";import"./chunk-334FY37L.js";import"./chunk-4H64WIED.js";export{b as open,a as styles};
