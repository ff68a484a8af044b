import{a,n as b}from"./chunk-6DZQUK5A.js";import"./chunk-6BVBZ6LE.js";import"./chunk-Q6P5ZNA4.js";export{b as startScreen,a as styles};
