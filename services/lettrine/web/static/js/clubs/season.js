// A club's two tables over a season: games of two, and duplicate.

import { byId, element } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { cell, table } from "../dom/table.js";
import { clubs } from "../net/clubs.js";
import { load } from "../net/retry.js";
import { nameplate } from "../panels/nameplate.js";
import { formatPercent } from "../text/room_terms.js";
import { formatWins } from "../text/tournaments.js";
import { formatSigned, t } from "../text/translate.js";

/** @import { Club, SeasonLine } from "../net/clubs.js" */

const SEASONS_OFFERED = 10;

/**
 * @param {Club} club
 * @param {string} [reader]
 */
export async function showSeasons({ id, season_month }, reader) {
  const menu = byId("season", HTMLSelectElement);
  const show = (/** @type {number | null} */ season) =>
    Promise.all(["games", "duplicate"].map((kind) => showTable(kind, season, [], 0)));

  /**
   * @param {string} kind
   * @param {number | null} season
   * @param {SeasonLine[]} shown
   * @param {number} after
   * @returns {Promise<number>} the year in which the season starts
   */
  async function showTable(kind, season, shown, after) {
    const page = await load(() => clubs.table(id, kind, season, after));
    if (season && `${season}` !== menu.value) return season;
    const lines = [...shown, ...page.players];
    byId(`season-${kind}`).replaceChildren(seasonTable(kind, lines, reader));
    byId(`more-season-${kind}`).hidden = page.next === null;
    onPress(`more-season-${kind}`, () => showTable(kind, season, lines, page.next ?? 0));
    return page.season;
  }

  const [present] = await show(null);
  const years = Array.from({ length: SEASONS_OFFERED }, (_, back) => present - back);
  menu.replaceChildren(
    ...years.map((year) =>
      element("option", { value: `${year}` }, season_month === 1 ? `${year}` : `${year}–${year + 1}`),
    ),
  );
  menu.onchange = () => show(Number(menu.value));
}

/**
 * @param {string} kind
 * @param {SeasonLine[]} lines
 * @param {string} [reader]
 */
function seasonTable(kind, lines, reader) {
  if (!lines.length) return element("p", { class: "hint" }, t("No results yet."));
  const isDuplicate = kind === "duplicate";
  const rows = lines.map((line) =>
    element(
      "tr",
      { "aria-current": `${line.id === reader}` },
      cell(`${line.rank}`),
      element("th", { scope: "row" }, nameplate(line)),
      cell(element("b", {}, isDuplicate ? formatPercent(line.percent ?? 0) : formatWins(line.wins ?? 0))),
      ...(isDuplicate ? [] : [cell(formatSigned(line.spread ?? 0))]),
      cell(`${line.games}`),
    ),
  );
  const figures = isDuplicate ? [t("Percent")] : [t("Wins"), t("Spread")];
  return table("standings", [t("Rank"), t("Player"), ...figures, t("Games")], rows);
}
