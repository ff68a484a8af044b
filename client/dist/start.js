import{a,t as b}from"./chunk-5FBJCLXC.js";import"./chunk-6RH5IVCS.js";import"./chunk-FWVZWMLU.js";export{b as open,a as styles};
