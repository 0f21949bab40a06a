import { element } from "../dom/elements.js";
import { cell, table } from "../dom/table.js";
import { nameplate } from "../panels/nameplate.js";
import { displayName } from "../text/players.js";
import { formatWins } from "../text/tournaments.js";
import { formatSigned, t } from "../text/translate.js";

/** @import { Shown } from "../net/tournament_feed.js" */
/** @import { Standing } from "../net/tournaments.js" */

const STREAK_THAT_DOUBLES = 2;

/**
 * Before the start, it is the list of entries.
 * @param {Shown} shown
 * @param {boolean} directs
 */
export function standingsTable({ tournament, standings, own }, directs) {
  if (!standings.length) return element("p", { class: "empty" }, t("Nobody has entered yet."));
  const { status, format, over_the_board } = tournament;
  const waiting = status === "waiting";
  const manages = directs && status !== "finished";
  /** @type {[string, (player: Standing) => Node | string][]} */
  const columns = waiting
    ? [[t("Rating"), ({ rating }) => `${rating || "–"}`]]
    : [
        format === "arena"
          ? [t("Pts"), ({ points }) => element("b", {}, `${points}`)]
          : [t("Wins"), ({ wins }) => element("b", {}, formatWins(wins))],
        [t("Spread"), ({ spread }) => formatSigned(spread)],
        [t("Games"), ({ games }) => `${games}`],
      ];
  const listed = own && !standings.some(({ id }) => id === own.id) ? [...standings, own] : standings;
  const rows = listed.map((player, index) => {
    const doubles = format === "arena" && status === "playing" && player.streak >= STREAK_THAT_DOUBLES;
    const note = !player.active ? t("has withdrawn") : doubles ? t("scores double") : "";
    return element(
      "tr",
      { "data-key": player.id, "aria-current": `${player.id === own?.id}` },
      cell(`${waiting ? index + 1 : player.rank}`),
      element(
        "th",
        { scope: "row" },
        nameplate(player, { linked: !over_the_board }),
        element("small", {}, note),
      ),
      ...columns.map(([, content]) => cell(content(player))),
      ...(manages ? [cell(entryButton(player))] : []),
    );
  });
  const headings = [
    waiting ? t("No.") : t("Rank"),
    t("Player"),
    ...columns.map(([heading]) => heading),
    ...(manages ? [element("span", { class: "visually-hidden" }, t("Manage"))] : []),
  ];
  return table(`standings${manages ? " managed" : ""}`, headings, rows);
}

/** @param {Standing} player */
function entryButton(player) {
  const name = displayName(player);
  const label = player.active ? t("Withdraw {name}", { name }) : t("Bring back {name}", { name });
  return element(
    "button",
    { type: "button", class: "icon-button", "data-player": player.id, "aria-label": label, title: label },
    player.active ? "✕" : "↺",
  );
}
