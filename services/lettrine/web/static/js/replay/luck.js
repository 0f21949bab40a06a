import { byId, element } from "../dom/elements.js";
import { highTiles, luckOf } from "../fairness/luck.js";
import { playerName } from "../text/entries.js";
import { t } from "../text/translate.js";

/** @import { Tally } from "../fairness/luck.js" */
/** @import { Draw } from "../fairness/tiles.js" */
/** @import { Sheet } from "../model/sheet.js" */

/**
 * @param {Sheet} sheet
 * @param {Draw[]} draws
 */
export function showLuck(sheet, draws) {
  const { values } = sheet.tiles;
  byId("luck").hidden = !draws.length;
  byId("high-tiles").textContent = highTiles(values).join(" ");
  byId("luck-rows").replaceChildren(
    ...sheet.players.map((_, seat) => {
      const { tiles, blanks, high } = luckOf(draws, seat, values);
      return element(
        "tr",
        {},
        element("th", { scope: "row", class: "name" }, playerName(sheet, seat)),
        element("td", {}, element("b", {}, `${tiles}`)),
        cell(blanks),
        cell(high),
      );
    }),
  );
}

/** @param {Tally} tally */
function cell({ drawn, expected }) {
  const due = t("expected {count}", { count: Math.round(expected * 10) / 10 });
  return element("td", {}, element("b", {}, `${drawn}`), " ", element("small", {}, due));
}
