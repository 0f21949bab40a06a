/** Attributes that tell of the reader's own actions, of which a redrawing knows nothing. */
const OWN = ["aria-busy", "aria-invalid"];

/**
 * Give an element these children, reusing the nodes that it has, so that the focus, the scrolling and
 * whatever is being typed all stay. A `data-key` tells which node is which. Listeners are not copied.
 * @param {Element} root
 * @param {(Node | string)[]} children
 */
export function patch(root, ...children) {
  const old = [...root.childNodes];
  const keyed = new Map(old.map((node) => [keyOf(node), node]));
  const unkeyed = old.filter((node) => !keyOf(node));
  const nodes = children.map((child) => {
    const wanted = typeof child === "string" ? new Text(child) : child;
    const kept = keyOf(wanted) ? keyed.get(keyOf(wanted)) : unkeyed.shift();
    return kept?.nodeName === wanted.nodeName ? update(kept, wanted) : wanted;
  });
  const staying = new Set(nodes);
  for (const node of old) if (!staying.has(node)) node.remove();
  if (nodes.every((node, index) => root.childNodes[index] === node)) return;

  // A node that is moved loses the focus, so the others move around it.
  const focused = nodes.findIndex((node) => node.contains(document.activeElement));
  if (focused < 0) return root.replaceChildren(...nodes);
  const pivot = /** @type {Element} */ (nodes[focused]);
  pivot.before(...nodes.slice(0, focused));
  pivot.after(...nodes.slice(focused + 1));
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof HTMLElement ? node.dataset.key : undefined;
}

/**
 * @param {Node} kept
 * @param {Node} wanted
 */
function update(kept, wanted) {
  if (kept.isEqualNode(wanted)) return kept;
  if (!(kept instanceof Element && wanted instanceof Element)) {
    kept.nodeValue = wanted.nodeValue;
    return kept;
  }
  if (kept.matches(".problem")) return kept;
  for (const name of kept.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && !OWN.includes(name)) kept.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
  }
  patch(kept, ...wanted.childNodes);
  return kept;
}

/**
 * Redraw, and if that takes away what had the focus, give it to the heading of its section.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  const section = focused?.closest("section");
  redraw();
  if (section && !focused?.getClientRects().length) focusHeading(section);
}

/** @param {Element} section if it is no longer shown, the page's heading stands in for its own */
export function focusHeading(section) {
  const heading = section.getClientRects().length
    ? section.querySelector("h2")
    : document.querySelector("main h1");
  if (!(heading instanceof HTMLElement)) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}
