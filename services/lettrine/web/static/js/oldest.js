// Tells a browser that is too old so. It is no module, and keeps to syntax that any browser reads.
// These are the newest features that the pages need. docs/players/browsers.md gives their versions.

if (
  !(
    window.AbortSignal &&
    "timeout" in AbortSignal &&
    CSS.supports("width", "1cqw") &&
    CSS.supports("height", "1dvh") &&
    CSS.supports("selector(:has(a))")
  )
) {
  document.documentElement.setAttribute("data-outdated", "");
}
