import { closestToTarget } from "./elements.js";

/**
 * A click leaves the focus on its button, where Enter would press it again. To somebody who clicks
 * tiles, Enter means "done". A button that was reached with the keyboard keeps its own Enter.
 * @param {HTMLElement} root a button, or what holds some
 * @param {() => boolean} ready whether there is anything to finish
 * @param {() => void} finish
 */
export function onEnterAfterClick(root, ready, finish) {
  /** @type {HTMLElement | null} */
  let clicked = null;
  // Captured, since a press may redraw the tile that was clicked. A click that a key made has no count.
  const note = (/** @type {MouseEvent} */ event) => {
    clicked = event.detail ? closestToTarget(event, "button") : null;
  };
  root.addEventListener("click", note, { capture: true });
  root.addEventListener("keyup", ({ key }) => {
    if (key === "Tab" || key.startsWith("Arrow")) clicked = null;
  });
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target !== clicked || !ready()) return;
    event.preventDefault();
    finish();
  });
}
