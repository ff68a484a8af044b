/**
 * Dealing and winning. Only the faces travel: the cards are in their places from the start, and can be tapped there.
 * @import { Place, Point } from "./geometry.js"
 */

/**
 * Bring a face from the stock, and for a redeal first gather it there.
 * @param {Element} face @param {Place} place @param {Point} stock @param {Point} [old]
 */
export function deal(face, place, stock, old) {
  /** @param {Point} point */
  const at = ({ x, y }) => `rotate(${-place.turn}rad) translate(${x - place.x}px,${y - place.y}px)`;
  const gather = old ? 180 : 0;
  const wait = gather + (place.fan * 3 + place.depth) * 6;
  const duration = wait + 240;
  const frames = [
    { transform: at(old ?? stock), easing: "ease-in-out" },
    { transform: at(stock), offset: gather / duration },
    { transform: at(stock), offset: wait / duration, easing: "ease-out" },
    { transform: "rotate(0rad) translate(0,0)" },
  ];
  return face.animate(frames, duration).finished;
}

/**
 * A won pack opens into a wheel.
 * @param {HTMLElement} face @param {Place} place @param {Point} middle
 * @param {number} suit its foundation's number @param {number} delay until the last card is home
 */
export function spread(face, { x, y, depth }, middle, suit, delay) {
  const radius = Math.min(middle.x, middle.y) * 0.78;
  const turn = (depth * 4 + suit) / 52;
  face.style.transition = `transform .7s ease-in-out ${delay}ms`;
  face.style.transform = `translate(${middle.x - x}px,${middle.y - y}px) rotate(${turn}turn) translateY(${-radius}px)`;
}
