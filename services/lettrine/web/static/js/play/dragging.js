import { closestToTarget } from "../dom/elements.js";

/** @import { ComposingArea } from "./composing_area.js" */

/** A press that moves less than this many pixels is a tap. Fingers are less steady than mice. */
const SLOP = { mouse: 4, finger: 9 };

/**
 * Let the player's tiles be dragged between rack and board, by mouse, pen or finger.
 * @param {HTMLElement} root holds both
 * @param {ComposingArea} playArea
 */
export function enableDragging(root, playArea) {
  const { board, rack, composer } = playArea;

  // Left to the browser, a quick drag is also a fling, and the next tap would only serve to stop it.
  root.addEventListener("touchmove", (event) => document.querySelector(".ghost") && event.preventDefault(), {
    passive: false,
  });

  root.addEventListener("pointerdown", (press) => {
    if (!press.isPrimary || press.button !== 0 || !playArea.free) return;
    const [square, slot] = [board.squareOf(press), rack.slotOf(press)];
    const tile = square ? composer.hand.at(square) : composer.hand.tiles[slot ?? -1];
    const source = closestToTarget(press, ".square, .slot")?.querySelector(".tile");
    if (!tile || !source) return;

    const finger = press.pointerType === "touch";
    const ghost = /** @type {HTMLElement} */ (source.cloneNode());
    ghost.classList.add("ghost", ...(finger ? ["above-finger"] : []));
    const listening = new AbortController();

    /** @param {PointerEvent} event */
    const targetOf = ({ clientX: x, clientY: y }) => {
      const square = board.squareAt(x, y);
      return { square, slot: square ? null : rack.slotAt(x, y) };
    };

    /** @param {PointerEvent} event */
    const move = (event) => {
      const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (!ghost.isConnected && distance < (finger ? SLOP.finger : SLOP.mouse)) return;
      if (!ghost.isConnected) document.body.append(ghost);
      source.classList.add("lifted");
      ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
      const { square, slot } = targetOf(event);
      board.aim(square);
      rack.aim(slot);
    };

    /** @param {PointerEvent} event */
    const release = (event) => {
      listening.abort();
      if (!ghost.isConnected) return;
      ghost.remove();
      source.classList.remove("lifted");
      board.aim(null);
      rack.aim(null);
      if (event.type === "pointercancel") return;
      swallowClick();
      const { square, slot } = targetOf(event);
      // With the focus on the board, Enter plays the move.
      if (square) board.focus(square);
      playArea.arrange(() => {
        if (square) return composer.drop(tile, square);
        composer.hand.recall([tile]);
        if (slot !== null) composer.hand.reorder(tile, slot);
      });
    };

    for (const [type, handle] of /** @type {const} */ ([
      ["pointermove", move],
      ["pointerup", release],
      ["pointercancel", release],
    ])) {
      addEventListener(type, (event) => event.pointerId === press.pointerId && handle(event), {
        signal: listening.signal,
      });
    }
  });
}

/** A drag that ends where it began is followed by a click, which must not count as a tap. */
function swallowClick() {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener("click", (event) => event.stopPropagation(), options);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => listening.abort(), options);
  setTimeout(() => listening.abort(), 100);
}
