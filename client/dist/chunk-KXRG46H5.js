import{a as t}from"./chunk-UZTBKN5B.js";import{y as e}from"./chunk-RWS34EAW.js";var r=(o,z="")=>!o.locked&&e("puzzles",t("solvePuzzles"),()=>o.go({screen:"puzzles"}),z);export{r as a};
