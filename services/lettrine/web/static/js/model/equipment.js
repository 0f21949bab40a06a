// The standard board, tiles, rules and variants, which a page carries if it has no game to give them.

import { byId } from "../dom/elements.js";

/** @import { VariantName } from "../duplicate/room.js" */
/** @import { Language, Rules, Setup } from "./events.js" */

/**
 * @type {{
 *   premiums: string[],
 *   tiles: Record<Language, Setup["tiles"]>,
 *   presets: Record<"classic" | "club", Rules>,
 *   variants: Record<VariantName, { rack_size: number, most_laid: number, bonuses: Record<number, number> }>
 * }}
 */
export const equipment = JSON.parse(byId("equipment").textContent);

/** @param {Language} language */
export function standardSetup(language) {
  return { board: equipment.premiums, language, tiles: equipment.tiles[language] };
}

/**
 * A score sheet records only its bonus for seven tiles. A game that has one is taken to be a club's.
 * @param {number} bonus
 * @returns {Rules}
 */
export function rulesWithBonus(bonus) {
  return { ...equipment.presets[bonus ? "club" : "classic"], seven_tile_bonus: bonus };
}
