// What a player may look up during a game: the unseen tiles, and which words are valid.

import { drawTile, lookOf } from "../board/tile.js";
import { showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { BLANK } from "../model/hand.js";
import { unseenTiles } from "../model/unseen.js";
import { api, asRefusal, Refusal } from "../net/api.js";
import { tileName } from "../text/narration.js";
import { explain } from "../text/refusals.js";
import { t, tn } from "../text/translate.js";

/** @import { Game } from "../model/game.js" */

/** Y counts as a vowel in French. */
const VOWELS = { en: "AEIOU", fr: "AEIOUY" };

/**
 * @param {Game} game
 * @param {boolean} playing whether the reader is
 */
export function openAids(game, playing) {
  const verdict = byId("word-verdict");
  onSubmit("check-word", async (fields) => {
    verdict.replaceChildren();
    const { word, valid } = await api.checkWord(game.setup.lexicon, fields.word.trim());
    const text = valid
      ? t("{word} is a valid word.", { word })
      : explain(new Refusal({ code: "invalid_words", words: [word] }));
    verdict.replaceChildren(element("b", { class: valid ? "gain" : "loss" }, text));
  });
  byId("word").oninput = () => verdict.replaceChildren();
  const off = playing && game.setup.rated;
  byId("word", HTMLInputElement).disabled = byId("check-word", HTMLButtonElement).disabled = off;
  verdict.textContent = off ? t("The word checker is off during your rated games.") : "";
  const shortWords = byId("short-words", HTMLDetailsElement);
  shortWords.hidden = off;
  shortWords.ontoggle = () => shortWords.open && showShortWords(game);
  showUnseen(game);
  showDialog("aids-dialog");
}

/** @param {Game} game */
export function showUnseen(game) {
  const counts = unseenTiles(game);
  const letters = Object.keys(counts)
    .filter((face) => face !== BLANK)
    .sort();
  const total = (/** @type {string[]} */ faces) => faces.reduce((sum, face) => sum + counts[face], 0);
  const vowels = total([...VOWELS[game.setup.language]]);
  const [all, ...kinds] = [
    tn(
      "{n} tile in the bag or on other racks",
      "{n} tiles in the bag or on other racks",
      total([...letters, BLANK]),
    ),
    tn("{n} vowel", "{n} vowels", vowels),
    tn("{n} consonant", "{n} consonants", total(letters) - vowels),
  ];
  byId("unseen-summary").replaceChildren(all, element("br"), kinds.join(" · "));
  byId("unseen").replaceChildren(
    ...[...letters, BLANK].map((face) =>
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
  try {
    const words = await api.twoLetterWords(setup.lexicon);
    const spelled = element("b", { lang: setup.language, translate: "no" }, words.join(" "));
    list.replaceChildren(words.length ? spelled : t("This lexicon has none."));
  } catch (error) {
    list.textContent = explain(asRefusal(error));
  }
}
