/** How far this browser has come in the lessons. They are kept by name, so that their order can change. */
import { recall, remember } from "../../net/storage.js";
import { LESSONS } from "./lessons.js";

const [PASSED, NEXT] = ["lessons passed", "lessons next"];

/** @param {number} index @returns {boolean} */
export const isPassed = (index) => Boolean(recall(PASSED)?.[LESSONS[index].name]);

/** The lesson to open first. */
export const nextLesson = () =>
  Math.max(
    0,
    LESSONS.findIndex(({ name }) => name === recall(NEXT)),
  );

/** @param {number} index */
export const markOpened = (index) => remember(NEXT, LESSONS[index].name);

/** @param {number} index */
export function markPassed(index) {
  remember(PASSED, { ...recall(PASSED), [LESSONS[index].name]: true });
  markOpened((index + 1) % LESSONS.length);
}
