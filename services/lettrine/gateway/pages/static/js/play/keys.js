import { announce } from "../dom/announce.js";
import { ask } from "../dom/dialogs.js";
import { around, byId } from "../dom/elements.js";
import { onBoard } from "../model/squares.js";
import { serverNow } from "../net/time.js";
import { isShortcut, lettersOf } from "../text/letters.js";
import { tellClocks, tellLastTurn, tellRack, tellScores } from "../text/narration.js";
import { t } from "../text/translate.js";
import { askWrittenMove } from "./prompts.js";

/** @import { Table } from "./table.js" */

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

  const turnCursor = () =>
    atCursor(() => {
      const across = !composer.cursor?.across;
      composer.point(board.focused, across);
      announce(across ? t("Across") : t("Down"));
    });

  /** @type {Record<string, () => unknown>} */
  const commands = {
    Enter: () => (composer.hand.move.length && !composer.selected ? table.play() : pressSquare()),
    " ": () => (composer.selected ? pressSquare() : turnCursor()),
    Backspace: () => atCursor(() => composer.erase()),
    Escape: () => table.arrange(() => composer.recall()),
    "=": () => table.shuffle(),
    "-": () => table.swap(),
    "/": async () => {
      const move = table.free && (await askWrittenMove(table.game.setup.language));
      if (move) atCursor(() => composer.write(move));
    },
    1: () => table.say(tellRack(composer.hand.idle.map(({ face }) => face))),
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
    if (letters) {
      event.preventDefault();
      for (const letter of letters) {
        atCursor(() => {
          if (!composer.cursor) composer.point(board.focused);
          return composer.type(letter, event.shiftKey);
        });
      }
    } else if (Object.hasOwn(commands, event.key)) {
      event.preventDefault();
      commands[event.key]();
    } else if (!around(event, ".sheet, .chat")) {
      board.walk(event);
    }
  });
}
