import { byId, closestToTarget } from "./elements.js";

/**
 * Show a dialog until it closes.
 * @param {string} id
 * @returns {Promise<string>} the value of the button that closed it; empty if it was dismissed
 */
export function showDialog(id) {
  const dialog = byId(id, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.onclick = (event) => {
    if (closestToTarget(event, "[data-close]")) dialog.close();
  };
  // On release, a selection dragged out of a field would count as a click on the backdrop.
  dialog.onmousedown = (event) => {
    if (event.target === dialog) dialog.close();
  };
  dialog.showModal();
  dialog.append(byId("notices"));
  dialog.addEventListener("close", moveNotices, { once: true });
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

/** Outside an open dialog, a notice could be neither heard nor pressed. */
function moveNotices() {
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.append(byId("notices"));
  else document.body.prepend(byId("notices"));
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
