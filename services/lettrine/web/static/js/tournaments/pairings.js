// A round's pairings: who meets whom, the scores, and the way to each game.

import { byId, element } from "../dom/elements.js";
import { patch } from "../dom/patch.js";
import { gamePath } from "../net/api.js";
import { nameplate } from "../panels/nameplate.js";
import { describePairing, roundTitle } from "../text/tournaments.js";
import { formatScore, t } from "../text/translate.js";
import { scoreField } from "./score_entry.js";

/** @import { Shown } from "../net/tournament_feed.js" */
/** @import { Pairing } from "../net/tournaments.js" */

/**
 * @param {Shown} shown
 * @param {Set<number> | null} drafts for the director, the pairings whose scores are being typed
 */
export function showPairings(shown, drafts) {
  const { tournament, round } = shown;
  const pairings = [...shown.pairings].sort((a, b) => b.players.length - a.players.length);
  const rows = pairings.map((pairing, index) => pairingRow(pairing, index + 1, shown, drafts));
  byId("pairings-card").hidden = !tournament.round;
  byId("printed-round").textContent = tournament.format === "arena" ? "" : roundTitle(round);
  patch(
    byId("pairings"),
    rows.length ? element("ol", {}, ...rows) : element("p", { class: "empty" }, t("No game is in play.")),
  );
  const choices =
    tournament.format === "arena"
      ? [
          [0, t("Games in play")],
          [1, t("All the games")],
        ]
      : Array.from({ length: tournament.round }, (_, index) => [index + 1, roundTitle(index + 1)]);
  const menu = byId("round", HTMLSelectElement);
  patch(menu, ...choices.map(([value, label]) => element("option", { value: `${value}` }, `${label}`)));
  if (menu.value !== `${round}`) menu.value = `${round}`;
}

/**
 * @param {Pairing} pairing
 * @param {number} place its table's number
 * @param {Shown} shown
 * @param {Set<number> | null} drafts
 */
function pairingRow(pairing, place, { tournament, own }, drafts) {
  const { number, players, names, outcome, game } = pairing;
  const isBye = players.length === 1;
  const inPlay = !outcome && tournament.status === "playing";
  const mine = players.includes(own?.id ?? "");
  const typed = drafts && tournament.over_the_board && (inPlay || drafts.has(number));
  const sides = players.map((id, side) =>
    element(
      "div",
      { class: "side" },
      nameplate({ id, name: names[side] }),
      element("small", {}, note(pairing, side)),
      typed ? scoreField(names[side]) : score(pairing, side),
    ),
  );
  const about = (/** @type {string} */ action) => ({
    "aria-label": `${action}, ${describePairing(pairing)}`,
  });
  const controls = [];
  if (typed)
    controls.push(element("button", { class: "button", tabindex: "-1", ...about(t("Save")) }, t("Save")));
  if (game && outcome?.type !== "forfeit") {
    const label = !inPlay ? t("See") : mine ? t("Play") : t("Watch");
    controls.push(element("a", { class: "button", href: gamePath(game), ...about(label) }, label));
  }
  if (drafts && tournament.correctable && !isBye) {
    const label = outcome ? t("Correct") : typed ? t("Forfeit") : t("Result");
    const attributes = { type: "button", class: "link", "data-correct": `${number}`, "data-key": "correct" };
    controls.push(element("button", { ...attributes, ...about(label) }, label));
  }
  return element(
    "li",
    { "data-key": `${number}`, "aria-current": `${mine}` },
    element(
      "form",
      { class: "pairing", novalidate: "", "data-pairing": `${number}` },
      element("span", { class: "table-number" }, isBye ? "" : `${place}`),
      element("div", { class: "sides" }, ...sides),
      element("div", { class: "controls" }, ...controls),
      element("p", { class: "problem", role: "alert" }),
    ),
  );
}

/**
 * The scores alone do not tell who won a game that ended by resignation or on time.
 * @param {Pairing} pairing
 * @param {number} side
 */
function note({ first, outcome }, side) {
  if (!outcome) return first === side ? t("starts") : "";
  return outcome.type === "played" && hasWon(outcome.margin, side) ? t("wins") : "";
}

/**
 * @param {number} margin the first player's
 * @param {number} side
 */
function hasWon(margin, side) {
  return side ? margin < 0 : margin > 0;
}

/**
 * @param {Pairing} pairing
 * @param {number} side
 */
function score({ outcome }, side) {
  const shown = (/** @type {string} */ text, won = false) =>
    element("span", { class: won ? "points won" : "points" }, text);
  if (!outcome) return shown("");
  if (outcome.type === "bye") return shown(t("bye"));
  if (outcome.type === "forfeit")
    return outcome.absent.includes(side) ? shown(t("forfeit")) : shown(t("wins"), true);
  return shown(formatScore(outcome.scores[side]), hasWon(outcome.margin, side));
}
