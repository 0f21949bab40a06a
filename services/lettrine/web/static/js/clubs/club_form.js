// The fields that make a club, and later change it.

import { byId, element } from "../dom/elements.js";
import { restoreLexicon } from "../lobby/choices.js";
import { fillRules, readRules } from "../lobby/event_terms.js";
import { enableTerms } from "../lobby/terms.js";
import { api } from "../net/api.js";
import { load } from "../net/retry.js";
import { language } from "../text/translate.js";

/** @import { Club, ClubTerms } from "../net/clubs.js" */

const SEPTEMBER = 9;

/** The lexicons are listed afresh each time, since the club may have changed its own. */
export async function prepareClubForm() {
  if (!byId("season-month").childElementCount) prepareMenus();
  restoreLexicon(await load(api.lexicons));
}

function prepareMenus() {
  const months = new Intl.DateTimeFormat(language, { month: "long" });
  const menu = byId("season-month", HTMLSelectElement);
  for (let month = 1; month <= 12; month++)
    menu.append(element("option", { value: `${month}` }, months.format(new Date(2000, month - 1))));
  menu.value = `${SEPTEMBER}`;
  enableTerms();
}

/** @param {Club} club */
export function fillClubForm(club) {
  byId("club-name", HTMLInputElement).value = club.name;
  byId("club-description", HTMLTextAreaElement).value = club.description;
  byId("season-month", HTMLSelectElement).value = `${club.season_month}`;
  byId("club-private", HTMLInputElement).checked = club.private;
  fillRules(club);
}

/**
 * @param {Record<string, string>} fields
 * @returns {ClubTerms}
 */
export function readClubForm(fields) {
  return {
    name: fields.name,
    description: fields.description,
    private: "private" in fields,
    season_month: Number(fields.season_month),
    ...readRules(fields),
  };
}
