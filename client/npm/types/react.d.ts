import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { LucieAttributes, LucieEvents, LucieRace } from "./element.js";

export * from "./element.js";

/** React 19 listens for the event that follows `on`, as it is spelt: `onlucie-finish`. */
export type LucieHandlers = {
  [Type in keyof LucieEvents as `on${Type}`]?: (event: LucieEvents[Type]) => void;
};

export type LucieProps = DetailedHTMLProps<HTMLAttributes<LucieRace>, LucieRace> &
  LucieAttributes &
  LucieHandlers;

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "lucie-race": LucieProps;
    }
  }
}
