import{a as t}from"./chunk-N5BB3LBY.js";import{y as e}from"./chunk-XWUFJ6NF.js";var r=(o,z="")=>!o.locked&&e("puzzles",t("solvePuzzles"),()=>o.go({screen:"puzzles"}),z);export{r as a};
