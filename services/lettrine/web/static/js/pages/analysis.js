import "../dom/loaded.js";
import { AnalysisBoard } from "../analysis/analysis_board.js";
import { emptyPosition, readHash } from "../analysis/position.js";
import { copyOnPress } from "../dom/copy_button.js";
import { showDialog } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { restoreLexicon } from "../lobby/choices.js";
import { standardSetup } from "../model/equipment.js";
import { api } from "../net/api.js";
import { load } from "../net/retry.js";
import { contestInPlay, explainContest, onAidsSwitched } from "../site/aids_switch.js";
import { followDueGames } from "../site/due_games.js";
import { noticeOffers } from "../site/offers.js";
import { t } from "../text/translate.js";

/** @import { Language } from "../model/events.js" */

const root = byId("study");
noticeOffers();
followDueGames();
copyOnPress(byId("copy-link"), byId("link", HTMLInputElement));
byId("show-keys").onclick = () => showDialog("keys-dialog");

const [lexicons] = await Promise.all([load(api.lexicons), contestInPlay()]);
const usual = restoreLexicon(lexicons).value;
const languageOf = (/** @type {string | null} */ lexicon) =>
  /** @type {Language | undefined} */ (lexicons.find(({ name }) => name === lexicon)?.language);
const page = new AnalysisBoard(emptyPosition(usual), (lexicon) => standardSetup(languageOf(lexicon) ?? "en"));

onAidsSwitched((contest) => {
  root.hidden = contest !== null;
  byId("aids-off").hidden = contest === null;
  byId("why-off").replaceChildren(...(contest ? explainContest(contest) : []));
  if (contest) page.suspend();
  else openAddress();
});
addEventListener("hashchange", () => root.hidden || openAddress());
root.dataset.stage = "ready";

function openAddress() {
  const position = readHash(location.hash, usual);
  // A file may name a lexicon that this server lacks. That of its language then stands in.
  const named = [position?.lexicon ?? null, new URLSearchParams(location.hash.slice(1)).get("language")];
  const lexicon = named.find(languageOf);
  if (position && lexicon) return page.open({ ...position, lexicon });
  page.open({ ...(position ?? emptyPosition(usual)), lexicon: usual });
  page.edit(
    position
      ? t("This server does not have the link’s lexicon. Choose another.")
      : t("This link is cut or altered, so its position cannot be read."),
  );
}
