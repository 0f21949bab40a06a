import { layoutOf } from "../board/position.js";
import { announce } from "../dom/announce.js";
import { byId, element } from "../dom/elements.js";
import { checkFields } from "../dom/forms.js";
import { squareName } from "../model/notation.js";
import { EMPTY_BOARD, letterAt, onBoard, step, withTiles } from "../model/squares.js";
import { readRack, WordField, withoutTiles } from "../study/word_field.js";
import { tileName } from "../text/narration.js";
import { t } from "../text/translate.js";
import { fillRack, unseenFaces } from "./position.js";

/** @import { Board } from "../board/board.js" */
/** @import { standardSetup } from "../model/equipment.js" */
/** @import { StudiedPosition } from "./position.js" */

const field = (/** @type {string} */ id) => byId(id, HTMLInputElement);

/** Setting up a position: any words anywhere, the racks and the scores. The server says if it cannot be. */
export class Editor {
  /** @type {(position: StudiedPosition) => void} */
  onDone = () => {};
  /** @type {(position: StudiedPosition) => void} */
  onChange = () => {};
  #lexicon = byId("lexicon", HTMLSelectElement);
  #board;
  #setupOf;
  #words;
  #before;
  #rows = EMPTY_BOARD;

  /**
   * @param {Board} board
   * @param {StudiedPosition} position
   * @param {(lexicon: string) => ReturnType<typeof standardSetup>} setupOf
   */
  constructor(board, position, setupOf) {
    this.#board = board;
    this.#before = position;
    this.#setupOf = setupOf;
    this.#words = new WordField(board, setupOf(position.lexicon));
    this.#words.onChange = () => this.#draw();
    this.#lexicon.addEventListener("change", () => this.#relabel());
    byId("word-form").onsubmit = (event) => {
      event.preventDefault();
      this.#lay();
    };
    byId("erase").onclick = () => this.#erase();
    byId("board").addEventListener("keydown", ({ key }) => {
      if (this.#words.open && ["Delete", "Backspace"].includes(key)) this.#erase();
    });
    byId("clear-board").onclick = () => this.#change(EMPTY_BOARD, t("The board is empty."));
    byId("deal").onclick = () => {
      const { tiles } = setupOf(this.#lexicon.value);
      const unseen = unseenFaces({ board: this.#rows, rack: this.#position.opponent }, tiles);
      field("own-rack").value = fillRack("", unseen);
      announce(t("Rack: {tiles}", { tiles: [...field("own-rack").value].map(tileName).join(", ") }));
    };
    checkFields(byId("analyse", HTMLButtonElement), (event) => {
      event.preventDefault();
      if (this.#words.empty || this.#lay()) this.onDone(this.#position);
    });
  }

  /**
   * @param {StudiedPosition} position
   * @param {string} [problem] what is wrong with it
   */
  open(position, problem = "") {
    const { bonus, rack, opponent, scores } = position;
    this.#before = position;
    this.#rows = position.board;
    this.#lexicon.value = position.lexicon;
    const values = {
      bonus,
      "own-rack": rack,
      "other-rack": opponent,
      "own-score": scores[0],
      "other-score": scores[1],
    };
    for (const [id, value] of Object.entries(values)) field(id).value = `${value}`;
    this.#words.listen();
    this.#relabel();
    if (problem) this.#refuse(problem);
  }

  close() {
    this.#words.open = false;
  }

  /** @returns {StudiedPosition} */
  get #position() {
    const [rack, opponent] = ["own-rack", "other-rack"].map((id) => readRack(field(id).value));
    const scores = ["own-score", "other-score"].map((id) => Number(field(id).value));
    const terms = { lexicon: this.#lexicon.value, bonus: Number(field("bonus").value) };
    return { ...this.#before, ...terms, board: this.#rows, rack, opponent, scores };
  }

  #relabel() {
    this.#words.setup = this.#setupOf(this.#lexicon.value);
    this.#words.fill();
    this.#board.label(layoutOf(this.#words.setup));
    this.#draw();
  }

  /** @returns {boolean} whether there was a word to lay */
  #lay() {
    const { tiles, mistake } = this.#words.read(this.#rows);
    if (mistake) {
      this.#refuse(mistake);
      return false;
    }
    this.#words.fill();
    this.#change(withTiles(this.#rows, tiles), t("The word is on the board."));
    this.#board.focus(this.#board.focused);
    return true;
  }

  /** Take away the tile on the chosen square, and choose the next, so that a word goes press by press. */
  #erase() {
    const { start, setup } = this.#words;
    if (!start || !letterAt(this.#rows, start)) return this.#refuse(t("First press the tile to take away."));
    const next = step(start, start.across);
    const news = t("{square} is empty.", { square: squareName(start, setup.language) });
    this.#change(withoutTiles(this.#rows, [start]), news);
    if (onBoard(next)) this.#words.point({ ...next, across: start.across });
  }

  /**
   * @param {string[]} rows
   * @param {string} news
   */
  #change(rows, news) {
    this.#rows = rows;
    this.#draw();
    announce(news);
    this.onChange({ ...this.#before, lexicon: this.#lexicon.value, board: rows });
  }

  #draw() {
    this.#words.show(this.#rows, this.#words.read(this.#rows).tiles);
    byId("status").dataset.tone = "";
    byId("status").replaceChildren(
      element("b", {}, t("Set up a position")),
      " ",
      element("span", {}, t("Lay any words, then give the rack to analyse.")),
    );
  }

  /** @param {string} why */
  #refuse(why) {
    byId("status").dataset.tone = "refusal";
    byId("status").replaceChildren(element("span", { class: "message" }, why));
    byId("status").scrollIntoView({ block: "nearest" });
    announce(why);
  }
}
