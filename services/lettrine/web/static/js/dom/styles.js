import { element } from "./elements.js";

/**
 * Add a style sheet that the page did not start with. Wait for it, so that nothing jumps.
 * @param {string} name
 */
export function loadStyle(name) {
  const href = new URL(`../../css/${name}.css`, import.meta.url).href;
  if (document.querySelector(`link[href="${href}"], link[href="${new URL(href).pathname}"]`)) return;
  return new Promise((resolve) => {
    const style = element("link", { rel: "stylesheet", href });
    style.onload = style.onerror = resolve;
    document.head.append(style);
  });
}
