import "../dom/loaded.js";
import { showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { readDetails } from "../entered/details.js";
import { restoreLexicon } from "../lobby/choices.js";
import { api } from "../net/api.js";
import { enteredGames, enteredPath } from "../net/entered_games.js";
import { randomToken } from "../net/random.js";
import { load } from "../net/retry.js";
import { currentPlayer } from "../panels/name.js";
import { identify } from "../site/navigation.js";
import { showPagedRows } from "../site/paged_rows.js";
import { about, showRows } from "../site/rows.js";
import { shortLexiconName } from "../text/narration.js";
import { bidiIsolate, formatDate, formatScore, t, tn } from "../text/translate.js";

/** @import { Listed } from "../net/entered_games.js" */

const none = t("You have not entered a game yet.");
/** Chosen once, so that a request sent again makes no second game. */
let newId = randomToken();
// A page that the Back button brings out of the browser's cache would write over the game just begun.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const [me, lexicons] = await Promise.all([identify(), load(api.lexicons)]);
restoreLexicon(lexicons);
byId("new", HTMLButtonElement).disabled = false;
byId("new").onclick = () => {
  newId = randomToken();
  showDialog("details-dialog");
};
onSubmit(
  "save-details",
  async (fields) => {
    await currentPlayer();
    await enteredGames.save(newId, { ...readDetails(fields), turns: [], racks: [], penalties: [] });
    location.assign(enteredPath(newId));
  },
  { invalid_request: t("The game was refused. Check the names, or delete a game if you already have 200.") },
);

if (me) {
  const page = async (/** @type {number} */ after) => {
    const { games, next } = await enteredGames.list(after);
    return { rows: games.map(row), next };
  };
  showPagedRows("entered", page, none);
} else showRows(byId("entered"), [], none);

/** @param {Listed} game */
function row({ id, title, lexicon, players, scores, turns, status, saved_at }) {
  const details = [title && bidiIsolate(title), formatDate(saved_at), shortLexiconName(lexicon)];
  const progress = status === "finished" ? t("Finished") : tn("{n} turn", "{n} turns", turns);
  return element(
    "a",
    { class: "row", href: enteredPath(id) },
    about([players.map(bidiIsolate).join(" – ")], details.filter(Boolean).join(" · ")),
    element(
      "span",
      { class: "aside" },
      element("b", {}, scores.map(formatScore).join(" – ")),
      " ",
      element("small", {}, progress),
    ),
  );
}
