import{a as t}from"./chunk-EN3DSMWX.js";import{y as e}from"./chunk-XCI5CEFB.js";var r=(o,z="")=>!o.locked&&e("puzzles",t("solvePuzzles"),()=>o.go({screen:"puzzles"}),z);export{r as a};
