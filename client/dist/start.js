import{a,t as b}from"./chunk-VA2RAKIJ.js";import"./chunk-DMP6LTBT.js";import"./chunk-LINM6O4R.js";export{b as open,a as styles};
