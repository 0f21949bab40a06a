/**
 * Of the parts of the page that have a `data-step`, show only those that list this one.
 * @param {string} step
 */
export function showStep(step) {
  for (const part of document.querySelectorAll("[data-step]"))
    part.toggleAttribute("hidden", !part.matches(`[data-step~="${step}"]`));
}

/**
 * Show a step that follows from the reader's action, and have them start at its heading.
 * @param {string} step
 */
export function goToStep(step) {
  showStep(step);
  const headings = [...document.querySelectorAll("main h1")];
  const heading = headings.find((each) => each.getClientRects().length);
  if (!(heading instanceof HTMLElement)) return;
  heading.tabIndex = -1;
  heading.focus();
}
