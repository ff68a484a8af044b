import{a,m as b}from"./chunk-UG5XT5RJ.js";import"./chunk-MU6RDXX5.js";import"./chunk-JFTABLPY.js";export{b as startScreen,a as styles};
