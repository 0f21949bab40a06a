// What a player may look up during a game: the unseen tiles, and which words are valid.

import { drawTile, lookOf } from "../board/tile.js";
import { showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { asRefusal, Refusal } from "../net/api.js";
import { lexicons } from "../net/words.js";
import { contestInPlay, explainContest, onAidsSwitched } from "../site/aids_switch.js";
import { tileName } from "../text/narration.js";
import { explain } from "../text/refusals.js";
import { t, tn } from "../text/translate.js";
import { describeHouseWord, listSenses } from "../words/senses.js";
import { summarizeUnseen } from "./unseen.js";

/** @import { Game } from "../model/game.js" */
/** @import { WordTerms } from "../words/asking.js" */

/** The dialog has more to show below them. */
const MOST_SENSES = 3;

/** Why this page's own game turns the checker off. */
let offHere = "";
/** @type {(Node | string)[]} */
let offEverywhere = [];

onAidsSwitched((contest) => {
  offEverywhere = contest ? explainContest(contest) : [];
  switchChecker();
});

/**
 * @param {Game} game
 * @param {() => WordTerms} terms
 */
export function openAids(game, terms) {
  onSubmit(
    "check-word",
    async (fields) => {
      showVerdict();
      if (await contestInPlay()) return;
      const checked = await lexicons.check(game.setup.lexicon, fields.word.trim());
      const { word } = checked;
      const isHouseWord = terms().houseWords?.includes(word);
      const valid = isHouseWord || checked.valid;
      const yes = isHouseWord ? describeHouseWord(word) : t("{word} is a valid word.", { word });
      const text = valid ? yes : explain(new Refusal({ code: "invalid_words", words: [word] }));
      showVerdict(element("b", { class: valid ? "gain" : "loss" }, text));
      if (valid) byId("word-senses").append(listSenses(checked, game.setup.language, MOST_SENSES));
    },
    { not_found: t("This game’s word list is gone, or is for a club’s members.") },
  );
  byId("word").oninput = () => showVerdict();
  offHere = terms().off ?? "";
  switchChecker();
  contestInPlay();
  const shortWords = byId("short-words", HTMLDetailsElement);
  shortWords.ontoggle = () => shortWords.open && showShortWords(game);
  showUnseen(game);
  showDialog("aids-dialog");
}

function switchChecker() {
  const whyOff = offHere ? [offHere] : offEverywhere;
  const off = whyOff.length > 0;
  byId("word", HTMLInputElement).disabled = byId("check-word", HTMLButtonElement).disabled = off;
  byId("short-words").hidden = off;
  if (off) byId("short-words").removeAttribute("open");
  showVerdict(...whyOff);
}

/** @param {(Node | string)[]} verdict */
function showVerdict(...verdict) {
  byId("word-verdict").replaceChildren(...verdict);
  byId("word-senses").replaceChildren();
}

/** @param {Game} game */
export function showUnseen(game) {
  const { counts, faces, total, kinds } = summarizeUnseen(game);
  const all = tn("{n} tile in the bag or on other racks", "{n} tiles in the bag or on other racks", total);
  byId("unseen-summary").replaceChildren(all, element("br"), kinds);
  byId("unseen").replaceChildren(
    ...faces.map((face) =>
      element(
        "li",
        counts[face] ? {} : { class: "gone" },
        drawTile(lookOf(face, game.setup.tiles.values)),
        element("span", { class: "visually-hidden" }, `${tileName(face)} `),
        `${counts[face]}`,
      ),
    ),
  );
}

/** @param {Game} game */
async function showShortWords({ setup }) {
  const list = byId("short-words-list");
  list.textContent = t("Loading…");
  if (await contestInPlay()) return;
  try {
    const words = await lexicons.twoLetterWords(setup.lexicon);
    const spelled = element("b", { lang: setup.language, translate: "no" }, words.join(" "));
    list.replaceChildren(words.length ? spelled : t("This lexicon has none."));
  } catch (error) {
    list.textContent = explain(asRefusal(error));
  }
}
