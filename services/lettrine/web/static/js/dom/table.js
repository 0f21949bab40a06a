import { element } from "./elements.js";

/** @param {(Node | string)[]} content */
export function cell(...content) {
  return element("td", {}, ...content);
}

/**
 * @param {string} kind
 * @param {(Node | string)[]} headings
 * @param {HTMLElement[]} rows
 */
export function table(kind, headings, rows) {
  const head = element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading)));
  return element(
    "table",
    { class: `results ${kind}` },
    element("thead", {}, head),
    element("tbody", {}, ...rows),
  );
}
