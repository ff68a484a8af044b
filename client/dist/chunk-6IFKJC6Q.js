import{a as t}from"./chunk-Z7RTEXRP.js";import{y as e}from"./chunk-MXJ7HITG.js";var r=(o,z="")=>!o.locked&&e("puzzles",t("solvePuzzles"),()=>o.go({screen:"puzzles"}),z);export{r as a};
