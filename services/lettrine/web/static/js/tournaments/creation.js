import { offerClubs } from "../clubs/club_menu.js";
import { showDialog } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { fillRules, limitToComingYear, readMoment, readRules } from "../lobby/event_terms.js";
import { clockOf, enableTerms } from "../lobby/terms.js";
import { tournamentPath, tournaments } from "../net/tournaments.js";
import { t } from "../text/translate.js";

/** @import { Me } from "../net/api.js" */

/**
 * The form that creates a tournament.
 * @param {Me} me an account
 */
export async function enableCreation(me) {
  const form = /** @type {HTMLFormElement} */ (byId("create", HTMLButtonElement).form);
  const open = () => {
    limitToComingYear(byId("starts-at", HTMLInputElement));
    showDialog("new-dialog");
  };
  enableTerms();
  form.addEventListener("change", () => showRelevantFields(form));
  showRelevantFields(form);
  onSubmit("create", create, { forbidden: t("Only a club’s organisers can make its events.") });
  const forClub = await offerClubs(me, fillRules);
  byId("new").onclick = open;
  byId("new").hidden = false;
  if (forClub) open();
}

/**
 * A group of fields is shown when all the words of its `data-when` hold.
 * @param {HTMLFormElement} form
 */
function showRelevantFields(form) {
  const fields = new FormData(form);
  const format = fields.get("format");
  const inRounds = format !== "arena";
  const online = !inRounds || !byId("over-the-board", HTMLInputElement).checked;
  const holding = [format, inRounds && "rounds", online && "online", fields.get("preset")];
  for (const group of form.querySelectorAll("fieldset")) {
    const { when } = group.dataset;
    if (when) group.hidden = group.disabled = !when.split(" ").every((word) => holding.includes(word));
  }
  const last = /** @type {HTMLInputElement} */ (form.elements.namedItem("king_of_the_hill_rounds"));
  last.max = `${Math.min(Number(fields.get("rounds")) || 30, 30)}`;
  last.dataset.rule = t("Give a whole number from {least} to {most}.", { least: 0, most: last.max });
}

/** @param {Record<string, string>} fields */
async function create(fields) {
  const number = (/** @type {string} */ name) => (fields[name] ? Number(fields[name]) : undefined);
  const { id } = await tournaments.create({
    name: fields.name,
    format: fields.format,
    ...readRules(fields),
    clock: clockOf(fields),
    rounds: number("rounds"),
    king_of_the_hill_rounds: number("king_of_the_hill_rounds"),
    cycles: number("cycles"),
    minutes: number("duration"),
    no_show_minutes: number("no_show_minutes"),
    spread_cap: number("spread_cap"),
    starts_at: readMoment(fields.starts_at),
    club: fields.club || null,
    ...Object.fromEntries(["rated", "private", "over_the_board"].map((term) => [term, term in fields])),
  });
  location.assign(tournamentPath(id));
}
