import{a,t as b}from"./chunk-BVZP4TW6.js";import"./chunk-Q2P6WZNH.js";import"./chunk-BVCRIMYW.js";export{b as open,a as styles};
