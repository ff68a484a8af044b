/** The words of a challenge. */
import { extend } from "../../text.js";
import { t as base } from "../../ui/text.js";

export const t = extend(
  {
    challenged: "Play the same deal beside a recorded run.",
    challengeTitle: "Can you beat {name}?",
    ghostResult: "{n} home in {time}",
    accept: "Take the challenge",
    error_no_such_challenge: "This challenge’s link is cut short or mistyped.",
  },
  base,
);
