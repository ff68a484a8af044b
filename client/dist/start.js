import{a,n as b}from"./chunk-F4NTOFQ3.js";import"./chunk-KHLGUT6H.js";import"./chunk-YLKMSCI3.js";export{b as open,a as styles};
