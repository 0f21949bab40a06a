// The director's dialogs for a result and for a pairing, and everybody's list of what was corrected.

import { closeDialogs, showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { focusHeading, patch } from "../dom/patch.js";
import { tournaments } from "../net/tournaments.js";
import { shownName } from "../text/players.js";
import { describePairing, roundTitle } from "../text/tournaments.js";
import { formatMoment, t } from "../text/translate.js";

/** @import { Shown } from "../net/tournament_feed.js" */
/** @import { Pairing } from "../net/tournaments.js" */

/**
 * @param {string} id the tournament's
 * @param {Pairing} pairing
 * @param {() => void} onSaved
 */
export function askForResult(id, { number, players, names, outcome, game }, onSaved) {
  const sides = names.map((name, side) => {
    const score = byId(`score-${side}`, HTMLInputElement);
    const absent = byId(`absent-${side}`, HTMLInputElement);
    byId(`score-${side}-label`).textContent = t("Score of {name}", { name: shownName(name) });
    byId(`absent-${side}-label`).textContent = t("{name} forfeits", { name: shownName(name) });
    score.value = outcome?.type === "played" ? `${outcome.scores[side]}` : "";
    absent.checked = outcome?.type === "forfeit" && outcome.absent.includes(side);
    return { score, absent };
  });
  const absentees = () => players.filter((_, side) => sides[side].absent.checked);
  const follow = () => {
    for (const { score } of sides) score.disabled = absentees().length > 0;
  };
  for (const { absent } of sides) absent.onchange = follow;
  follow();
  byId("calls-off").hidden = Boolean(outcome) || !game;
  byId("result-problem").textContent = "";
  const save = async () => {
    const absent = absentees();
    const result = absent.length ? { absent } : { scores: sides.map(({ score }) => score.valueAsNumber) };
    await tournaments.setResult(id, { pairing: number, ...result });
    closeDialogs();
    // A round's last result brings the next round, which may already have taken the dialog's button away.
    if (!byId("pairings-card").contains(document.activeElement)) focusHeading(byId("pairings-card"));
    onSaved();
  };
  onSubmit("save-result", save, {
    game_over: t("The time for corrections is over."),
    forbidden: t("In a rated tournament, finish your own game before you correct it."),
  });
  showDialog("result-dialog");
}

/** @param {Shown} shown with all the standings */
export function askForPairing({ tournament: { id, round }, standings }) {
  const players = standings.filter(({ active }) => active).sort((a, b) => a.name.localeCompare(b.name));
  const options = () => players.map(({ id, name }) => element("option", { value: id }, name));
  const [one, other] = ["pair-one", "pair-other"].map((id) => byId(id, HTMLSelectElement));
  one.replaceChildren(...options());
  other.replaceChildren(...options(), element("option", { value: "" }, t("Nobody: the bye")));
  other.selectedIndex = 1;
  byId("pairing-problem").textContent = "";
  onSubmit(
    "save-pairing",
    () => tournaments.setPairing(id, round, [one.value, other.value].filter(Boolean)).then(closeDialogs),
    {
      invalid_request: t("Choose two different players. A round has one bye at most."),
      forbidden: t("In a rated tournament, finish your own game before you correct it."),
      round_closed: t("One of these games has a result already. Correct that instead."),
    },
  );
  showDialog("pairing-dialog");
}

/** @param {Shown} shown */
export function showCorrections({ tournament, corrections }) {
  const describe = (/** @type {Pairing[]} */ pairings) => pairings.map(describePairing).join(", ") || "–";
  const rows = corrections.map(({ at, before, after }) => {
    const round = tournament.format === "arena" ? [] : [roundTitle((after[0] ?? before[0]).round)];
    return element(
      "li",
      {},
      element("small", {}, [...round, formatMoment(at)].join(" · ")),
      element("p", { class: "hint" }, t("Was: {pairings}", { pairings: describe(before) })),
      element("p", {}, t("Now: {pairings}", { pairings: describe(after) })),
    );
  });
  patch(byId("corrections"), ...rows);
  byId("corrections-card").hidden = !rows.length;
  byId("more-corrections").hidden = rows.length >= tournament.corrections;
}
