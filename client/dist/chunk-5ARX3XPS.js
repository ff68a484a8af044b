import{a as t}from"./chunk-OLN3ZNVM.js";import{y as e}from"./chunk-SR3IC6KS.js";var r=(o,z="")=>!o.locked&&e("puzzles",t("solvePuzzles"),()=>o.go({screen:"puzzles"}),z);export{r as a};
