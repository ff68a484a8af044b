import{a as t}from"./chunk-NPUQ5ZMV.js";import{y as e}from"./chunk-JTNMDIGD.js";var r=(o,z="")=>!o.locked&&e("puzzles",t("solvePuzzles"),()=>o.go({screen:"puzzles"}),z);export{r as a};
