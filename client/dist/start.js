import{a,n as b}from"./chunk-UNRN7ATH.js";import"./chunk-F626S3ZK.js";import"./chunk-V3KGZKZN.js";export{b as startScreen,a as styles};
