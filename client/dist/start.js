import{a,m as b}from"./chunk-5ETLNGE6.js";import"./chunk-3MNC7RSI.js";import"./chunk-XZWDEO4Q.js";export{b as startScreen,a as styles};
