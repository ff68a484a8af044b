import{a as t}from"./chunk-IOCARBWO.js";import{y as e}from"./chunk-HTTCNB5U.js";var r=(o,z="")=>!o.locked&&e("puzzles",t("solvePuzzles"),()=>o.go({screen:"puzzles"}),z);export{r as a};
