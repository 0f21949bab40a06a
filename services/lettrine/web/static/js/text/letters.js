/**
 * Read what was typed as tiles: accents and case never count. What is not a letter stays.
 * The server folds in the same way, and tests/vectors/letters.json holds both to it.
 * @param {string} text
 */
export function plain(text) {
  return text
    .toUpperCase()
    .normalize("NFD")
    .replace(/\p{M}/gu, (mark) => (isAccent(mark) ? "" : mark))
    .replaceAll("Œ", "OE")
    .replaceAll("Æ", "AE");
}

/**
 * Whether a mark has a combining class, which a variation selector, for one, has not. No regular
 * expression can ask, but normalizing sorts such a mark before U+0345, whose class is the highest.
 * @param {string} mark
 */
function isAccent(mark) {
  return `\u0345${mark}`.normalize("NFD").startsWith(mark);
}

/**
 * @param {KeyboardEvent} event
 * @returns {string} the letters that a key stands for: none, one, or two for a ligature
 */
export function lettersOf(event) {
  if (event.key.length !== 1 || isShortcut(event)) return "";
  const letters = plain(event.key);
  return /^[A-Z]+$/.test(letters) ? letters : "";
}

/**
 * Whether a key is meant for the browser. Windows reports AltGr, which types, as Ctrl and Alt.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  return (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
}
