import { showDialog } from "../dom/dialogs.js";
import { byId, closestToTarget } from "../dom/elements.js";
import { onEnterAfterClick } from "../dom/enter.js";
import { onBoard } from "../model/squares.js";
import { isShortcut, lettersOf } from "../text/letters.js";
import { askWrittenMove } from "./prompts.js";

/** @import { ComposingArea } from "./composing_area.js" */

/**
 * What the number keys of an AZERTY keyboard give without Shift. Its 2 gives a letter, so `;` stands in.
 * @type {Record<string, string>}
 */
const UNSHIFTED = { "&": "1", ";": "2", '"': "3", "'": "4", "(": "5" };

/**
 * The keys that the Keyboard dialog lists. Letters lay tiles, so every command is another sign.
 * @param {ComposingArea} playArea
 * @param {() => boolean} started until then, the keys are the browser's
 * @param {Record<string, () => unknown>} pageCommands by key, what the page adds
 */
export function enableKeys(playArea, started, pageCommands) {
  const { board, composer } = playArea;

  /** @param {() => ReturnType<typeof composer.type> | void} change */
  const atCursor = (change) =>
    playArea.arrange(() => {
      const error = change();
      board.focus(composer.cursor && onBoard(composer.cursor) ? composer.cursor : board.focused);
      return error;
    });

  const pressSquare = () => playArea.arrange(() => composer.pressSquare(board.focused));

  const turnCursor = () => atCursor(() => composer.point(board.focused, !composer.cursor?.across));

  /** A written move that could not be laid, kept so that it can be corrected. */
  let draft = "";
  const writeMove = async () => {
    const written = playArea.free && (await askWrittenMove(playArea.setup.language, draft));
    if (!written) return;
    atCursor(() => {
      const error = composer.write(written.move);
      draft = error ? written.text : "";
      return error;
    });
  };

  const moveIsLaid = () => composer.hand.move.length > 0 && !composer.selected;
  for (const id of ["rack", "shuffle"]) onEnterAfterClick(byId(id), moveIsLaid, () => playArea.play());

  /** @type {Record<string, () => unknown>} */
  const commands = {
    Enter: () => (moveIsLaid() ? playArea.play() : pressSquare()),
    " ": () => (composer.selected ? pressSquare() : turnCursor()),
    Backspace: () => atCursor(() => composer.erase()),
    Escape: () => playArea.arrange(() => composer.recall()),
    "=": () => playArea.shuffle(),
    "/": writeMove,
    "?": () => showDialog("keys-dialog"),
    ...pageCommands,
  };

  document.addEventListener("keydown", (event) => {
    if (
      event.defaultPrevented ||
      isShortcut(event) ||
      closestToTarget(event, "input, select, textarea, dialog")
    )
      return;
    if (closestToTarget(event, "button, a, summary") && ["Enter", " "].includes(event.key)) return;
    if (!started()) return;
    const letters = lettersOf(event);
    const key = UNSHIFTED[event.key] ?? event.key;
    if (letters) {
      event.preventDefault();
      for (const letter of letters) {
        atCursor(() => {
          if (!composer.cursor) composer.point(board.focused);
          return composer.type(letter, event.shiftKey);
        });
      }
    } else if (Object.hasOwn(commands, key)) {
      event.preventDefault();
      commands[key]();
    } else if (!closestToTarget(event, ".history, .chat")) {
      board.walk(event);
    }
  });
}
