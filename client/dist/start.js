import{a,q as b}from"./chunk-7TSZK4LJ.js";import"./chunk-FXRSXVB2.js";import"./chunk-7YUQYWE3.js";export{b as open,a as styles};
