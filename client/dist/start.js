import{a,q as b}from"./chunk-KGF4MSUW.js";import"./chunk-AM3X6FAA.js";import"./chunk-5Y4R7VPA.js";export{b as open,a as styles};
