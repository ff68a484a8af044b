import{a as t}from"./chunk-TTOUIQV3.js";import{y as e}from"./chunk-7A2ZJAVR.js";var r=(o,z="")=>!o.locked&&e("puzzles",t("solvePuzzles"),()=>o.go({screen:"puzzles"}),z);export{r as a};
