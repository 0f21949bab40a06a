// What a player may look up during a game: the unseen tiles, and which words are valid.

import { drawTile, lookOf } from "../board/tile.js";
import { showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { isUnaided } from "../model/challenges.js";
import { api, asRefusal, Refusal } from "../net/api.js";
import { contestInPlay, explainContest, onAidsSwitched } from "../site/aids_switch.js";
import { tileName } from "../text/narration.js";
import { explain } from "../text/refusals.js";
import { t, tn } from "../text/translate.js";
import { summarizeUnseen } from "./unseen.js";

/** @import { Game } from "../model/game.js" */

/** Why this page's own game turns the checker off. Guests who share a device have no channel to say so. */
let offHere = "";
/** @type {(Node | string)[]} */
let offEverywhere = [];

onAidsSwitched((contest) => {
  offEverywhere = contest ? explainContest(contest) : [];
  switchChecker();
});

/**
 * @param {Game} game
 * @param {boolean} playing whether the reader is, or is about to
 */
export function openAids(game, playing) {
  const verdict = byId("word-verdict");
  onSubmit("check-word", async (fields) => {
    verdict.replaceChildren();
    if (await contestInPlay()) return;
    const { word, valid } = await api.checkWord(game.setup.lexicon, fields.word.trim());
    const text = valid
      ? t("{word} is a valid word.", { word })
      : explain(new Refusal({ code: "invalid_words", words: [word] }));
    verdict.replaceChildren(element("b", { class: valid ? "gain" : "loss" }, text));
  });
  byId("word").oninput = () => verdict.replaceChildren();
  offHere = whyOffHere(game, playing);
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
  byId("word-verdict").replaceChildren(...whyOff);
}

/**
 * @param {Game} game
 * @param {boolean} playing
 */
function whyOffHere({ setup }, playing) {
  if (!playing || !isUnaided(setup)) return "";
  return setup.rated
    ? t("The word checker is off during your rated games.")
    : t("The word checker is off while words can be challenged.");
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
    const words = await api.twoLetterWords(setup.lexicon);
    const spelled = element("b", { lang: setup.language, translate: "no" }, words.join(" "));
    list.replaceChildren(words.length ? spelled : t("This lexicon has none."));
  } catch (error) {
    list.textContent = explain(asRefusal(error));
  }
}
