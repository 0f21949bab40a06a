import { byId, closestToTarget } from "./elements.js";

/** Close the masthead's menu when it is left, or when one of its buttons is pressed. */
export function enableMenu() {
  const menu = byId("menu", HTMLDetailsElement);
  const close = () => {
    menu.open = false;
    menu.querySelector("summary")?.focus();
  };
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, ({ target }) => {
      if (target instanceof Node && !menu.contains(target)) menu.open = false;
    });
  }
  // Before the button opens its dialog, which gives the focus back to where it was.
  menu.addEventListener("click", (event) => closestToTarget(event, "button") && close(), { capture: true });
  menu.onkeydown = (event) => {
    if (event.key !== "Escape" || !menu.open) return;
    event.preventDefault();
    close();
  };
}
