import{a,t as b}from"./chunk-HJBNDJQP.js";import"./chunk-N5BB3LBY.js";import"./chunk-XWUFJ6NF.js";export{b as open,a as styles};
