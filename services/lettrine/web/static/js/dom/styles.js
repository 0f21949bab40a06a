import { byId, element } from "./elements.js";

/**
 * Add a style sheet that the page did not start with. Wait for it, so that nothing jumps.
 * @param {string} name
 */
export function loadStyle(name) {
  if (document.querySelector(`link[data-holds~="${name}"]`)) return;
  const { href } = new URL(`../css/${name}.css`, byId("styles", HTMLLinkElement).href);
  return new Promise((resolve) => {
    const style = element("link", { rel: "stylesheet", href, "data-holds": name });
    style.onload = style.onerror = resolve;
    document.head.append(style);
  });
}
