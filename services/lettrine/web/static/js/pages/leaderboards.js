import "../dom/loaded.js";
import { byId, element } from "../dom/elements.js";
import { attempt, onPress } from "../dom/forms.js";
import { restoreLexicon } from "../lobby/choices.js";
import { accounts } from "../net/accounts.js";
import { api, playerPath } from "../net/api.js";
import { load } from "../net/retry.js";
import { nameplate } from "../panels/nameplate.js";
import { identify } from "../site/navigation.js";
import { about, showRows } from "../site/rows.js";
import { formatRating } from "../text/players.js";
import { t, tn } from "../text/translate.js";

/** @import { Ranked } from "../net/accounts.js" */

const PODIUM = 3;

const [me, lexicons] = await Promise.all([identify(), load(api.lexicons)]);
const menu = restoreLexicon(lexicons);
menu.addEventListener("change", () => show([], 0));
attempt(byId("more", HTMLButtonElement), () => show([], 0));

/**
 * @param {Ranked[]} shown
 * @param {number} after the last rank shown
 */
async function show(shown, after) {
  const lexicon = menu.value;
  const { players, next } = await load(() => accounts.leaders(lexicon, after));
  if (lexicon !== menu.value) return;
  const all = [...shown, ...players];
  const rows = all.map(row);
  showRows(
    byId("leaders"),
    rows,
    t("Nobody has a rating in this lexicon yet. One rated game puts you here."),
  );
  if (shown.length) rows[shown.length]?.focus();
  byId("more").hidden = next === null;
  onPress("more", () => show(all, next ?? 0));
}

/** @param {Ranked} player */
function row(player) {
  return element(
    "a",
    { class: "row", href: playerPath(player.id), "aria-current": `${player.id === me?.id}` },
    element("b", { class: player.rank <= PODIUM ? "rank podium" : "rank" }, `${player.rank}`),
    " ",
    about([nameplate(player)], tn("{n} rated game", "{n} rated games", player.games)),
    " ",
    element("b", { class: "aside" }, formatRating(player)),
  );
}
