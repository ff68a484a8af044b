import{a,n as b}from"./chunk-4HTZEHGR.js";import"./chunk-4FCESE3U.js";import"./chunk-7PSSKPHS.js";export{b as startScreen,a as styles};
