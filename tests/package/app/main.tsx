/** Shows the manual's component for `?code=`, and otherwise an element with the query as its attributes. */
import * as headless from "lucie-race/headless";
import { text } from "lucie-race/react";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Race } from "./Race.js";

const { code, ...attributes } = Object.fromEntries(new URLSearchParams(location.search));
const errors: string[] = [];
Object.assign(window, { headless, errors });
text.newRace = "Our own words";

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    {code ? (
      <Race code={code} name="Ada" />
    ) : (
      <lucie-race {...attributes} onlucie-error={({ detail }) => errors.push(detail.code)} />
    )}
  </StrictMode>,
);
