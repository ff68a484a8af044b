import{a as t}from"./chunk-6RH5IVCS.js";import{y as e}from"./chunk-FWVZWMLU.js";var r=(o,z="")=>!o.locked&&e("puzzles",t("solvePuzzles"),()=>o.go({screen:"puzzles"}),z);export{r as a};
