import{a as t}from"./chunk-Q2P6WZNH.js";import{y as e}from"./chunk-BVCRIMYW.js";var r=(o,z="")=>!o.locked&&e("puzzles",t("solvePuzzles"),()=>o.go({screen:"puzzles"}),z);export{r as a};
