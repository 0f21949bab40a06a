import { squareName } from "../model/notation.js";
import { explain } from "./refusals.js";
import { t } from "./translate.js";

/** @import { Language } from "../model/events.js" */
/** @import { Refusal } from "../net/api.js" */

/**
 * As `explain`, but with the cause of an impossible position.
 * @param {Refusal} refusal
 * @param {Language} language the game's, which names its squares
 */
export function explainPosition(refusal, language) {
  const { cause, tile = "", count = 0, most = 0, row = 0, col = 0 } = refusal.about;
  /** @type {Record<string, () => string>} */
  const causes = {
    too_many: () =>
      tile === "?"
        ? t("There are {count} blanks on the board and the racks, and the game has only {most}.", {
            count,
            most,
          })
        : t("The letter {tile} is on the board and the racks {count} times, and the game has only {most}.", {
            tile,
            count,
            most,
          }),
    no_centre: () => t("The board has tiles, but none on the centre square."),
    lone_tile: () => t("The board has a single tile, and a first move lays two or more."),
    game_over: () => t("No tile is left for the opponent, so the game is over."),
    not_connected: () =>
      t("The tile on {square} is not joined to those in the centre.", {
        square: squareName({ row, col }, language),
      }),
  };
  return causes[cause ?? ""]?.() ?? explain(refusal);
}
