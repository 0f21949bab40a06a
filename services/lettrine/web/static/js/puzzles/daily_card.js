import { byId, element } from "../dom/elements.js";
import { orNothing } from "../net/api.js";
import { puzzlePath, puzzles } from "../net/puzzles.js";
import { boardPicture } from "../site/board_picture.js";
import { t } from "../text/translate.js";

let wanted = "";

/**
 * Fill the front page's card. If the server cannot say, it still leads to the puzzles.
 * @param {string} language
 */
export async function showDailyPuzzle(language) {
  wanted = language;
  const puzzle = await puzzles.daily(language).catch(orNothing);
  if (!puzzle || wanted !== language) return;
  const { id, board, rack, outcome } = puzzle;
  const done = outcome?.solved ? t("Solved!") : t("See the answer");
  byId("daily-puzzle", HTMLAnchorElement).href = puzzlePath(id);
  byId("daily-board").replaceChildren(boardPicture(board));
  byId("daily-rack").replaceChildren(
    ...[...rack].map((face) =>
      element("span", face === "?" ? { class: "tile blank" } : { class: "tile", "data-letter": face }),
    ),
  );
  byId("daily-news").textContent = outcome ? done : t("Find the best move");
}
