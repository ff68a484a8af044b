/**
 * Lucie's kings, queens and jacks, as flat shapes. Each is the upper half of a card of 100×140 around the origin.
 * @typedef {[paint: string, path: string, mirrored?: boolean]} Layer
 *   `paint` is a name in courts.js. A mirrored layer is drawn on the left too.
 */

/** @param {number} radius @param {number[]} centres x and y by turns */
const dots = (radius, ...centres) =>
  centres
    .map((x, i) => (i % 2 ? "" : `M${x} ${centres[i + 1] - radius}a${radius} ${radius} 0 1 0 .01 0z`))
    .join("");

/** @type {Layer[]} */
const CLOAK = [
  ["suit", "M-39 0C-39-13-30-21-11-25H11C30-21 39-13 39 0"],
  ["cloth", "M29-18.5C25-13 23.5-6 23.5 0H31C31-5 32-9 35-12.5Q32.5-16 29-18.5z", true],
  ["thread", "M29-18C25-13 23.5-6 23.5 0M31 0C31-5 32-9 34.6-12.3", true],
];

/** @type {Layer[]} */
const FACE = [
  ["skin", "M-10.5-48V-37C-10.5-29-5-24.5 0-24.5S10.5-29 10.5-37V-48z"],
  ["blush", dots(2.3, 6.6, -33.6), true],
  ["ink", dots(1.35, 4.6, -38.2), true],
  ["line", "M2.4-41.3Q5-42.8 7.6-41.2", true],
  ["line", "M.6-38.5 1.8-34Q.5-33-1-33.7"],
];

/** @type {Record<string, Layer[]>} */
export const FIGURES = {
  K: [
    ...CLOAK,
    ["cloth", "M-10 0V-25H10V0"],
    ["white", "M8 0V-26L22-22.5C18-15 17-8 17 0", true],
    ["ink", "M15-20l1.3 3.6h-2.6zM12.6-13l1.3 3.6h-2.6zM12.4-6.8l1.3 3.4h-2.6z", true],
    ["hair", "M9-48C17-46 13.5-37 17.5-32 20-26 13-22.5 8-26z", true],
    ...FACE,
    ["hair", "M-10.5-36C-13-24-7-16 0-10.5 7-16 13-24 10.5-36 8-29 4-31 0-31S-8-29-10.5-36z"],
    ["line", "M4.5-24Q4.5-20 2.5-17.5", true],
    ["lips", "M-2.8-28.8Q0-25 2.8-28.8z"],
    ["hair", "M0-32C3-34 5.5-30 9.5-31.5 8-27 2.5-27.5 0-30z", true],
    ["suit", "M-13-52C-14-65 14-65 13-52z"],
    ["gold", "M-12-48-16.5-61-7-54 0-64 7-54 16.5-61 12-48z"],
    ["gold", `M-12.5-49.5H12.5V-45H-12.5z${dots(1.9, -16.5, -61.5, 0, -64.5, 16.5, -61.5)}`],
    ["jewel", `M0-57.5 2.2-54 0-50.5-2.2-54z${dots(1.2, -7.5, -47.2, 0, -47.2, 7.5, -47.2)}`],
  ],
  Q: [
    ...CLOAK,
    ["cloth", "M-11 0-17-23H17L11 0"],
    ["thread", "M17-22 11 0M-6-9 5-3", true],
    ["hair", "M0-53C13-53 16-44 15.5-37 15.5-31 22-28 20.5-21 19-15 11-15 9-20H0z", true],
    ["skin", "M-4-27V-23.5L-11.5-20.5Q-9-11.5 0-11.5T11.5-20.5L4-23.5V-27z"],
    ["white", dots(1.4, -5.4, -21, -3, -18.9, 3, -18.9, 5.4, -21)],
    ["jewel", dots(2, 0, -17.4)],
    ...FACE,
    ["line", "M5.5-38.8 7.6-39.5", true],
    ["lips", "M-3.2-30Q-1.3-31.8 0-30.8 1.3-31.8 3.2-30 0-26.2-3.2-30z"],
    ["hair", "M0-51V-48C2-44 8-44.5 10.5-38 14-43 12-51 0-51z", true],
    ["gold", dots(1.6, 11.6, -31.5), true],
    [
      "gold",
      "M-10.5-48.5-15-58Q-10-54-7.5-60.5-4-54 0-63 4-54 7.5-60.5 10-54 15-58L10.5-48.5Q0-52-10.5-48.5z",
    ],
    ["white", dots(1.7, -15, -59, -7.5, -61.5, 0, -64, 7.5, -61.5, 15, -59)],
    ["jewel", dots(1.7, 0, -54)],
  ],
  J: [
    ...CLOAK,
    ["cloth", "M-15 0V-24H15V0"],
    ["thread", "M15-23V0M5-13 15-17M5-6 15-10", true],
    ["gold", dots(1.6, 0, -13.5, 0, -8.5)],
    ["hair", "M0-48H12C15-42 13-37 16-31 15-26.5 10-26.5 7-28H0z", true],
    ["white", "M0-21 5-28 15-23.5 8.5-14.5z", true],
    ...FACE,
    ["line", "M-3.2-30.3Q.3-27.6 3.6-30.6"],
    ["hair", "M-11-48V-39Q-8-41-7-45-1-42.5 3-45.5 8-44.5 11-39V-48z"],
    ["white", "M5-53C2-63-8-68-19-65.5-16-64-15-62.5-15-61-9-60.5-4-58 0-53z"],
    ["suit", "M-12-47C-23-50-16-57.5-3-59 10-62 23-56 17-50L12-46z"],
    ["gold", "M-12.5-46.5V-50Q0-53.5 12.5-49V-45Q0-49.5-12.5-46.5z"],
    ["white", "M7-51C9-60 3-66-6-66.5-2-62-1-56 7-51z"],
    ["jewel", dots(2.2, 7, -50)],
  ],
};

/** @type {Layer} */
const HAND = ["skin", "M24-13.5Q28-16 31.5-13.5V-8.5Q28-6 24-8.5z"];

/** A sword, a flower and a halberd. @type {Record<string, Layer[]>} */
export const HELD = {
  K: [
    ["steel", "M25.3-18V-35L28-40.5 30.7-35V-18z"],
    ["line", "M28-34V-19"],
    ["gold", `M21-19H35V-16H29.5V-7H26.5V-16H21z${dots(2, 28, -5.5)}`],
    HAND,
  ],
  Q: [
    ["leaf", "M27.2-4V-29H28.8V-21Q31-27 37-26 35-20 28.8-19V-4z"],
    ["jewel", dots(3, 28, -36.5, 32, -33.5, 30.5, -29, 25.5, -29, 24, -33.5)],
    ["gold", dots(2.3, 28, -32.3)],
    HAND,
  ],
  J: [
    ["steel", "M28-41 30-35 28-32 26-35zM29-31Q33-31 35-35 40-28 35-21 33-26 29-26zM27-31 22-28.5 27-26z"],
    ["gold", "M26.7-33H29.3V-3H26.7z"],
    HAND,
  ],
};

/** The belt hides the seam between the two halves. @type {Layer[]} */
export const BELT = [
  ["gold", "M-39.5-2.6H39.5V2.6H-39.5z"],
  ["ink", dots(0.9, 12, 0, 19, 0, 26, 0, 33, 0), true],
  ["gold", "M0-7 8 0 0 7-8 0z"],
  ["jewel", dots(2.6, 0, 0)],
];
