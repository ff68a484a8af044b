/**
 * Forms that are sent once at a time, and say what went wrong beside their fields.
 * @import { Refusal } from "../net/messages.js"
 * @import { App } from "./app.js"
 * @import { Child } from "./dom.js"
 */
import { whenBack } from "../net/comeback.js";
import { explain } from "../text.js";
import { h, set, write } from "./dom.js";

/** @param {string} action @param {string} label @param {string} look */
export const submit = (action, label, look) =>
  h("button", { class: `button ${look}`, part: `button ${look}`, "data-action": action }, label);

/** For a sentence about what went wrong. */
export const problemLine = () => h("p", { class: "problem", role: "alert" });

/** Write the sentence, and bring it into sight. @param {HTMLElement} problem @param {string} message */
function tell(problem, message) {
  write(problem, message);
  problem.scrollIntoView({ block: "nearest" });
}

/**
 * Say under a field why its value is refused, until the value is changed.
 * @param {HTMLInputElement} input @param {HTMLElement} problem @param {string} message
 */
export function markRefused(input, problem, message) {
  const field = input.closest(".row") ?? input.closest(".field") ?? input;
  const id = `${input.name}-problem`;
  // The browser and the server may both refuse one value, which needs only one sentence.
  if (field.nextElementSibling?.id === id) field.nextElementSibling.remove();
  field.after(set(problem, { id }));
  tell(problem, message);
  set(input, { "aria-invalid": "true", "aria-describedby": id });
  const clear = () => {
    write(problem, "");
    set(problem, { id: null });
    set(input, { "aria-invalid": null, "aria-describedby": null });
  };
  input.addEventListener("input", clear, { once: true, capture: true });
}

/**
 * A reason that starts with the name of a field, such as `seed_length`, is shown under that field.
 * @param {App} app @param {() => Promise<void>} action @param {Child[]} children
 */
export function form(app, action, ...children) {
  const problem = problemLine();
  const usualPlace = new Text();
  /** @param {Refusal} refusal */
  function refuse(refusal) {
    const message = explain(refusal);
    const inputs = (el.closest(".panel") ?? el).querySelectorAll("input");
    const input = [...inputs].find(({ name }) => refusal.reason?.startsWith(`${name}_`));
    if (input) {
      input.closest("details")?.setAttribute("open", "");
      markRefused(input, problem, message);
      input.focus();
    } else tell(problem, message);
    whenBack(app, refusal, () => problem.textContent === message && write(problem, ""));
    if (refusal.code) app.emit("error", { code: refusal.code, message });
  }
  /** @param {() => Promise<void>} act */
  const send = async (act) => {
    if (el.hasAttribute("aria-busy")) return;
    set(el, { "aria-busy": "true" });
    write(problem, "");
    usualPlace.after(problem);
    await act().catch(refuse);
    set(el, { "aria-busy": null });
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send(action);
  };
  // A sandboxed frame may not submit forms, but it does hear the click, which Enter makes too.
  const onclick = (/** @type {any} */ event) => event.target.type === "submit" && onsubmit(event);
  /** @type {HTMLFormElement} */
  const el = h("form", { onsubmit, onclick }, ...children, usualPlace, problem);
  return { el, send, problem };
}
