import{a as o}from"./chunk-N5BB3LBY.js";var f=({title:a,every:t,closed:l})=>a??(t&&o(l?`dealPast_${t}`:`deal_${t}`));export{f as a};
