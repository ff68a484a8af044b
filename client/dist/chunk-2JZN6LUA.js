import{a as t}from"./chunk-334FY37L.js";import{y as e}from"./chunk-4H64WIED.js";var r=(o,z="")=>!o.locked&&e("puzzles",t("solvePuzzles"),()=>o.go({screen:"puzzles"}),z);export{r as a};
