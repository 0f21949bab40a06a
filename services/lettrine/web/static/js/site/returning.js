// Somebody who leaves a page to sign in comes back to it, with its link's code.
// The browser keeps the address, and not the tab, since a QR code that is scanned opens another.

import { element } from "../dom/elements.js";
import { prefer, preferred } from "../storage/preferences.js";

const KEPT_MS = 30 * 60_000;

/** Remember this page for whoever follows a link marked `data-returns`. */
export function returnAfterSigningIn() {
  for (const link of document.querySelectorAll("a[data-returns]"))
    link.addEventListener("click", keepAddress);
}

/**
 * @param {string} href
 * @param {string} label
 */
export function returningLink(href, label) {
  const link = element("a", { href }, label);
  link.onclick = keepAddress;
  return link;
}

/** @returns {string} where to go, having just signed in */
export function takeReturnAddress() {
  const address = keptAddress() ?? "/";
  prefer("return-to", "");
  return address;
}

/** Whoever gave up signing in must not leave a club's code in the browser for good. */
export function forgetOldReturnAddress() {
  if (preferred("return-to") && !keptAddress()) prefer("return-to", "");
}

function keptAddress() {
  const [at, address] = (preferred("return-to") ?? "").split(" ");
  return Date.now() - Number(at) < KEPT_MS ? address : null;
}

function keepAddress() {
  prefer("return-to", `${Date.now()} ${location.href}`);
}
