/**
 * Follow what comes after the `#` of the page's address, now and when it changes.
 * The language switch keeps it, since it can hold a code.
 * @param {(fragment: URLSearchParams) => void} show
 */
export function followFragment(show) {
  const follow = () => {
    for (const link of document.querySelectorAll("a")) if (link.hreflang) link.hash = location.hash;
    show(new URLSearchParams(location.hash.slice(1)));
  };
  addEventListener("hashchange", follow);
  follow();
}
