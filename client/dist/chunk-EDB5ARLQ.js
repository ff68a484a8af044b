import{a as o}from"./chunk-NPUQ5ZMV.js";var f=({title:a,every:t,closed:l})=>a??(t&&o(l?`dealPast_${t}`:`deal_${t}`));export{f as a};
