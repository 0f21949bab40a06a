// Choices that this browser keeps from one visit to the next.

const PREFIX = "lettrine.choice.";

/** @param {string} name */
export function preferred(name) {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function prefer(name, value) {
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {
    // With storage forbidden or full, a choice lasts as long as its page.
  }
}
