import{f as e}from"./chunk-7PSSKPHS.js";var r=e({originRefused:"This site may not use the Lucie server yet. Start the server with: {flag}"});export{r as a};
