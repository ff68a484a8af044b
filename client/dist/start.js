import{a,n as b}from"./chunk-JDK6D4ZL.js";import"./chunk-XR6ALEV5.js";import"./chunk-3TB6XK5T.js";export{b as open,a as styles};
