import { ask } from "../dom/dialogs.js";
import { around, byId } from "../dom/elements.js";
import { onBoard } from "../model/squares.js";
import { serverNow } from "../net/time.js";
import { isShortcut, lettersOf } from "../text/letters.js";
import { tellClocks, tellLastTurn, tellScores } from "../text/narration.js";
import { t } from "../text/translate.js";
import { askWrittenMove } from "./prompts.js";

/** @import { Table } from "./table.js" */

/**
 * What the number keys of an AZERTY keyboard give without Shift. Its 2 gives a letter, so `;` stands in.
 * @type {Record<string, string>}
 */
const UNSHIFTED = { "&": "1", ";": "2", '"': "3", "'": "4", "(": "5" };

/**
 * The keys that the Keyboard dialog lists. Letters lay tiles, so every command is another sign.
 * @param {Table} table
 */
export function enableKeys(table) {
  const { board, composer } = table;

  /** @param {() => ReturnType<typeof composer.type> | void} change */
  const atCursor = (change) =>
    table.arrange(() => {
      const obstacle = change();
      board.focus(composer.cursor && onBoard(composer.cursor) ? composer.cursor : board.focused);
      return obstacle;
    });

  const pressSquare = () => table.arrange(() => composer.pressSquare(board.focused));

  const turnCursor = () => atCursor(() => composer.point(board.focused, !composer.cursor?.across));

  /** A written move that could not be laid, kept so that it can be corrected. */
  let draft = "";
  const writeMove = async () => {
    const written = table.free && (await askWrittenMove(table.game.setup.language, draft));
    if (!written) return;
    atCursor(() => {
      const obstacle = composer.write(written.move);
      draft = obstacle ? written.text : "";
      return obstacle;
    });
  };

  /** @type {Record<string, () => unknown>} */
  const commands = {
    Enter: () => (composer.hand.move.length && !composer.selected ? table.play() : pressSquare()),
    " ": () => (composer.selected ? pressSquare() : turnCursor()),
    Backspace: () => atCursor(() => composer.erase()),
    Escape: () => table.arrange(() => composer.recall()),
    "=": () => table.shuffle(),
    "-": () => table.swap(),
    "/": writeMove,
    1: () => table.say(table.playing ? table.tellRack() : t("No rack is shown.")),
    2: () => table.say(tellLastTurn(table.game)),
    3: () => table.say(tellScores(table.game)),
    4: () => table.say(tellClocks(table.game, serverNow())),
    5: () => byId("show-aids").click(),
    "?": () => ask("keys-dialog"),
  };

  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || isShortcut(event) || around(event, "input, dialog")) return;
    if (around(event, "button, a") && ["Enter", " "].includes(event.key)) return;
    if (table.game.status === "waiting") return;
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
    } else if (!around(event, ".sheet, .chat")) {
      board.walk(event);
    }
  });
}
