/**
 * Follow what comes after the `#` of the page's address, now and when it changes.
 * The language switch keeps it, since it can hold a code.
 * @param {(fragment: URLSearchParams) => void} show
 */
export function followFragment(show) {
  const follow = () => {
    copyToLanguageLinks();
    show(new URLSearchParams(location.hash.slice(1)));
  };
  addEventListener("hashchange", follow);
  follow();
}

/** Take a spent code out of the address, and out of the language switch. */
export function dropFragment() {
  history.replaceState(null, "", location.pathname);
  copyToLanguageLinks();
}

function copyToLanguageLinks() {
  for (const link of document.querySelectorAll("a")) if (link.hreflang) link.hash = location.hash;
}
