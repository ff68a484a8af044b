import{a as t}from"./chunk-DMP6LTBT.js";import{y as e}from"./chunk-LINM6O4R.js";var r=(o,z="")=>!o.locked&&e("puzzles",t("solvePuzzles"),()=>o.go({screen:"puzzles"}),z);export{r as a};
