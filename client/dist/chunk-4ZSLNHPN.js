import{a as t}from"./chunk-KY2OKKLS.js";import{y as e}from"./chunk-CMH7TA3C.js";var r=(o,z="")=>!o.locked&&e("puzzles",t("solvePuzzles"),()=>o.go({screen:"puzzles"}),z);export{r as a};
