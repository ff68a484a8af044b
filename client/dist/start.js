import{a,m as b}from"./chunk-FDPQDMLT.js";import"./chunk-ILEDS4LO.js";import"./chunk-5VVNFFBS.js";export{b as startScreen,a as styles};
