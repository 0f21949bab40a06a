import { byId } from "../dom/elements.js";

/**
 * The panes beside the board, one at a time. Each button of `#panes` names its own in `aria-controls`.
 * They are not ARIA tabs, which would take the arrow keys from the replay.
 * @param {(id: string) => void} onOpen
 * @returns {(id: string) => void} opens a pane
 */
export function enablePanes(onOpen) {
  const buttons = [...byId("panes").querySelectorAll("button")];
  const paneOf = (/** @type {HTMLElement} */ button) => button.getAttribute("aria-controls") ?? "";
  const open = (/** @type {string} */ id) => {
    for (const button of buttons) {
      button.setAttribute("aria-expanded", `${paneOf(button) === id}`);
      byId(paneOf(button)).hidden = paneOf(button) !== id;
    }
    onOpen(id);
  };
  for (const button of buttons) button.onclick = () => open(paneOf(button));
  return open;
}
