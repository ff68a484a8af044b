import{a,n as b}from"./chunk-NZ3KFGEQ.js";import"./chunk-TYLD5NCC.js";import"./chunk-FZ2V773T.js";export{b as open,a as styles};
