// The fields that say what an entered game is: its title, its players and its rules.

import { byId } from "../dom/elements.js";
import { rulesWithBonus } from "../model/equipment.js";

/** @import { Transcript } from "../net/entered_games.js" */

const SEATS = [0, 1, 2, 3];

/** @param {Record<string, string>} fields */
export function readDetails(fields) {
  return {
    title: fields.title.trim(),
    lexicon: fields.lexicon,
    rules: rulesWithBonus(Number(fields.bonus)),
    players: SEATS.map((seat) => fields[`player-${seat}`].trim()).filter(Boolean),
  };
}

/** @param {Transcript} game */
export function showDetails({ title, lexicon, rules, players }) {
  byId("title", HTMLInputElement).value = title;
  byId("lexicon", HTMLSelectElement).value = lexicon;
  byId("bonus", HTMLInputElement).value = `${rules.seven_tile_bonus}`;
  for (const seat of SEATS) byId(`player-${seat}`, HTMLInputElement).value = players[seat] ?? "";
}
