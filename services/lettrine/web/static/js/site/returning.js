// Somebody who leaves a page to sign in comes back to it, with its link's code.

const KEY = "lettrine.return-to";

/** Remember this page for whoever follows a link marked `data-returns`. */
export function returnAfterSigningIn() {
  for (const link of document.querySelectorAll("a[data-returns]")) {
    link.addEventListener("click", () => withStorage((storage) => storage.setItem(KEY, location.href)));
  }
}

/** @returns {string} where to go, having just signed in */
export function takeReturnAddress() {
  const address = withStorage((storage) => storage.getItem(KEY));
  withStorage((storage) => storage.removeItem(KEY));
  return address || "/";
}

/**
 * A browser may refuse its storage altogether.
 * @template Answer
 * @param {(storage: Storage) => Answer} use
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
