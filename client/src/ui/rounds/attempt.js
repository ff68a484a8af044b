/**
 * The ranked attempt. It is played under its page's own address, so that a reload resumes it.
 * @import { App, Route } from "../app.js"
 */
import { stopped } from "../stopped.js";

/** @param {App} app @param {Route} page @param {string} code the attempt's */
export function playAttempt(app, page, code) {
  let dealt = false;
  /** @type {App} */
  const lent = {
    ...app,
    show(screen) {
      dealt ||= screen.matches(".play");
      app.show(screen);
    },
    // A start that is refused or lost would leave nothing on screen to press.
    report: (refusal) => (dealt ? app.report(refusal) : stopped(app, page, refusal)),
    offline: (lost, message) => (dealt || !lost ? app.offline(lost, message) : app.go(page)),
  };
  return app.screens.race(lent, { screen: "race", code, start: true }, page);
}
