import{a as o}from"./chunk-S4UI64DO.js";var l=({title:f,every:t})=>f??(t&&o(`deal_${t}`));export{l as a};
