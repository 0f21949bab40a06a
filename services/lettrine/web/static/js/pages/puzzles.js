import "../dom/loaded.js";
import { showDialog } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { attempt } from "../dom/forms.js";
import { restoreCheck, restoreMenu } from "../lobby/choices.js";
import { api, asRefusal, orNothing } from "../net/api.js";
import { channel } from "../net/channel.js";
import { puzzlePath, puzzles } from "../net/puzzles.js";
import { load } from "../net/retry.js";
import { Solver } from "../puzzles/solver.js";
import { contestInPlay, onAidsSwitched } from "../site/aids_switch.js";
import { followDueGames } from "../site/due_games.js";
import { noticeOffers } from "../site/offers.js";
import { preferred } from "../storage/preferences.js";
import { formatRating } from "../text/players.js";
import { language, t } from "../text/translate.js";

/** @import { Puzzle } from "../net/puzzles.js" */

const root = byId("study");
const asked = decodeURIComponent(location.pathname.split("/")[2] ?? "");
const menu = byId("puzzle-language", HTMLSelectElement);
const noneLeft = t("You have tried every puzzle of this kind. Choose another theme.");
/** @type {Solver | undefined} */
let solver;

menu.value = ["en", "fr"].find((code) => code === preferred("lexicon")) ?? language;
for (const id of ["puzzle-language", "theme"]) restoreMenu(id);
restoreCheck("common", true);
noticeOffers();
followDueGames();
byId("show-keys").onclick = () => showDialog("keys-dialog");
for (const id of ["next-puzzle", "another"]) {
  const button = byId(id, HTMLButtonElement);
  button.onclick = () =>
    attempt(button, async () => show(await puzzles.next(wish())), { not_found: noneLeft });
}
onAidsSwitched((contest) => byId("to-analysis").toggleAttribute("inert", contest !== null));

channel.open(await load(api.me));
contestInPlay();
try {
  show(await load(first));
} catch (error) {
  asRefusal(error);
  root.hidden = true;
  byId("missing").hidden = false;
}

function wish() {
  const theme = byId("theme", HTMLSelectElement).value;
  return { language: menu.value, theme, common: byId("common", HTMLInputElement).checked };
}

/** Whoever has run out of the puzzles that they wish for gets the day's, and the means to wish again. */
async function first() {
  if (asked) return asked === "daily" ? puzzles.daily(menu.value) : puzzles.show(asked);
  try {
    return await puzzles.next(wish());
  } catch (error) {
    if (asRefusal(error).code !== "not_found") throw error;
    byId("wish-problem").textContent = noneLeft;
    return puzzles.daily(menu.value);
  }
}

/** @param {Puzzle} puzzle */
function show(puzzle) {
  history.replaceState(null, "", puzzlePath(puzzle.id));
  menu.value = puzzle.language;
  root.dataset.stage = "ready";
  solver ??= new Solver(puzzle);
  solver.onOutcome = () => showRating(puzzle);
  solver.show(puzzle);
  showRating(puzzle);
  scrollTo(0, 0);
}

/** @param {Puzzle} puzzle */
async function showRating(puzzle) {
  const ratings = channel.me ? await puzzles.ratings().catch(orNothing) : [];
  const own = ratings?.find((each) => each.language === puzzle.language);
  byId("own-rating").textContent = own ? formatRating(own) : "–";
  byId("own-count").textContent = own ? `${own.solved}/${own.tried}` : "–";
}
