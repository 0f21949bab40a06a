import { announce } from "../dom/announce.js";
import { byId } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { remember, remembered } from "../storage/games.js";
import { nameOf } from "../text/narration.js";
import { formatList, t } from "../text/translate.js";

/** @import { ProposedWord } from "../model/table.js" */
/** @import { PlayArea } from "../play/play_area.js" */

/** The notice covers other buttons, and a press that was meant for one of them must not accept. */
const GUARD_MS = 600;

/** The notice of house words that wait: another player's, one at a time, and then the reader's own. */
export class HouseWords {
  #area;
  /** @type {ProposedWord[]} */
  #proposed = [];
  /** @type {string[]} those that the notice is about */
  #words = [];
  #guard = 0;

  /**
   * @param {PlayArea} area
   * @param {(word: string) => Promise<unknown>} accept
   */
  constructor(area, accept) {
    this.#area = area;
    onPress("accept-word", () => accept(this.#words[0]));
    byId("dismiss-word").onclick = () => {
      const id = area.game.setup.game;
      remember(id, { dismissedWords: [...(remembered(id).dismissedWords ?? []), ...this.#words] });
      this.show(this.#proposed);
    };
  }

  /**
   * A word that was dismissed comes back if it is asked for again.
   * @param {string} word
   */
  renew(word) {
    const id = this.#area.game.setup.game;
    remember(id, { dismissedWords: remembered(id).dismissedWords?.filter((each) => each !== word) });
  }

  /** @param {ProposedWord[]} proposed which may have been accepted since */
  show(proposed) {
    const { game, seat, playing } = this.#area;
    const settled = [
      ...game.houseWords.map(({ word }) => word),
      ...(remembered(game.setup.game).dismissedWords ?? []),
    ];
    const waiting = playing ? proposed.filter(({ word }) => !settled.includes(word)) : [];
    const asked = waiting.find(({ seats }) => seat !== null && !seats.includes(seat));
    this.#proposed = proposed;
    this.#words = (asked ? [asked] : waiting).map(({ word }) => word);
    if (asked)
      this.#tell(
        t("{name} asks you to accept {word}.", { name: nameOf(game, asked.seats[0]), word: asked.word }),
        true,
      );
    else if (waiting.length)
      this.#tell(t("Waiting for the others to accept {words}.", { words: formatList(this.#words) }), false);
    else this.#tell("", false);
  }

  /**
   * @param {string} news none, to hide the notice
   * @param {boolean} asks
   */
  #tell(news, asks) {
    const accept = byId("accept-word", HTMLButtonElement);
    if (news === byId("word-news").textContent) return;
    // A button that is hidden or disabled would take the focus with it.
    if (byId("word-notice").contains(document.activeElement)) this.#area.focusBoard();
    byId("word-news").textContent = news;
    byId("word-problem").textContent = "";
    byId("word-notice").hidden = !news;
    accept.hidden = !asks;
    accept.disabled = true;
    clearTimeout(this.#guard);
    if (asks) this.#guard = setTimeout(() => accept.removeAttribute("disabled"), GUARD_MS);
    if (news) announce(asks ? `${news} ${t("The plus key accepts it.")}` : news, "notice-announcements");
  }
}
