import { layoutOf, positionOf } from "../board/position.js";
import { byId, element } from "../dom/elements.js";
import { Hand } from "../model/hand.js";
import { preview } from "../model/preview.js";
import { asRefusal } from "../net/api.js";
import { ComposingArea } from "../play/composing_area.js";
import { enableDragging } from "../play/dragging.js";
import { enableKeys } from "../play/keys.js";
import { askSwap } from "../play/prompts.js";
import { formatScoreBreakdown } from "../text/narration.js";
import { placementRefusal } from "./placement.js";

/** @import { Board } from "../board/board.js" */
/** @import { BoardSetup } from "../board/position.js" */
/** @import { Square } from "../model/events.js" */
/** @import { Choice } from "../net/analyses.js" */

/** @typedef {{ setup: BoardSetup, bonus: number, board: string[], rack: string, last?: Square[], canSwap?: boolean }} Posed */

/** A board and a rack outside any game: a turn tried again, a puzzle, or a position under analysis. */
export class StudyArea extends ComposingArea {
  /** @type {(choice: Choice) => Promise<void>} given a well-placed move or a swap; it may refuse it */
  onChoice = async () => {};
  /** @type {() => void} */
  onDraw = () => {};
  /** @type {{ title: string, detail: string, tone?: string }} the two lines by the rack */
  caption = { title: "", detail: "" };
  /** Whether tiles can be moved. If not, the keys are the page's. */
  open = false;
  /** @type {Posed | undefined} */
  #posed;
  #sending = false;

  /**
   * @param {HTMLElement} root holds the board and the rack
   * @param {BoardSetup} setup
   * @param {Board} [board] one that the page already shows
   * @param {Record<string, () => unknown>} [commands] by key, what the page adds
   */
  constructor(root, setup, board, commands = {}) {
    super(setup, board);
    document.getElementById("swap")?.addEventListener("click", () => this.#swap());
    enableDragging(root, this);
    enableKeys(this, () => this.open, {
      "-": () => this.#swap(),
      1: () => this.say(this.describeRack()),
      ...commands,
    });
  }

  get free() {
    return this.open && !this.#sending;
  }

  /** What the tiles being tried would score, if they make a move. */
  get score() {
    const { board: premiums, tiles } = this.setup;
    const scoring = { premiums, values: tiles.values, bonuses: { 7: this.#posed?.bonus ?? 0 } };
    return preview(this.composer.board, this.composer.hand.move, scoring);
  }

  /** @param {Posed} posed */
  pose(posed) {
    this.#posed = posed;
    this.setup = posed.setup;
    this.board.label(layoutOf(posed.setup));
    this.composer.hand = new Hand();
    this.composer.recall();
    this.composer.follow(posed.rack, posed.board, false);
    this.message = null;
    this.#sending = false;
    this.open = true;
    this.draw();
  }

  play() {
    const { board, hand } = this.composer;
    if (!this.free || !hand.move.length) return;
    if (this.score) this.choose({ type: "move", tiles: hand.move });
    else this.refuse(placementRefusal(board, hand.move));
  }

  draw() {
    if (!this.#posed) return null;
    const { score, message, caption } = this;
    const { board, hand, cursor } = this.composer;
    const trial = { tiles: hand.move, cursor: this.open ? cursor : null, preview: score };
    this.board.show(positionOf({ setup: this.setup, board }, this.#posed.last ?? [], trial));
    this.drawRack();

    const detail = score && this.open ? formatScoreBreakdown(score) : caption.detail;
    byId("status").dataset.tone = message?.refusal ? "refusal" : (caption.tone ?? "");
    byId("status").replaceChildren(
      ...(message
        ? [element("span", { class: "message" }, message.text)]
        : [element("b", {}, caption.title), " ", element("span", {}, detail)]),
    );
    byId("points").textContent = score ? `${score.total}` : "";
    const laid = this.free && hand.move.length > 0;
    const enabled = { play: laid, recall: laid, shuffle: this.free, swap: this.#canSwap };
    for (const [id, on] of Object.entries(enabled))
      document.getElementById(id)?.toggleAttribute("disabled", !on);
    this.onDraw();
    return score;
  }

  get #canSwap() {
    return this.free && Boolean(this.#posed?.canSwap && this.#posed.rack);
  }

  async #swap() {
    if (!this.#canSwap) return;
    const faces = this.composer.hand.tiles.map(({ face }) => face);
    const tiles = await askSwap(faces, this.setup.tiles.values);
    if (!tiles || !this.free) return;
    this.composer.recall();
    this.choose({ type: "swap", tiles });
  }

  /** @param {Choice} choice */
  async choose(choice) {
    if (!this.free) return;
    const posed = this.#posed;
    this.#sending = true;
    this.message = null;
    this.focusBoard();
    this.draw();
    const refusal = await this.onChoice(choice).then(() => null, asRefusal);
    // The answer is about a position that has since left the board.
    if (posed !== this.#posed) return;
    this.#sending = false;
    if (!this.open) return;
    if (refusal) this.refuse(refusal);
    else this.draw();
  }
}
