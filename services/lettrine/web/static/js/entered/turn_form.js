import { layoutOf } from "../board/position.js";
import { byId, element } from "../dom/elements.js";
import { POINTS_A_WORD } from "../model/challenges.js";
import { preview } from "../model/preview.js";
import { snapshotAt } from "../model/sheet.js";
import { letterAt } from "../model/squares.js";
import { Refusal } from "../net/api.js";
import { scoringOf, setupOf } from "../replay/position.js";
import { placementRefusal } from "../study/placement.js";
import { readRack, WordField } from "../study/word_field.js";
import { describeProgress, describeStep, playerName } from "../text/entries.js";
import { formatScoreBreakdown } from "../text/narration.js";
import { t } from "../text/translate.js";

/** @import { Board } from "../board/board.js" */
/** @import { EnteredGame, EnteredTurn } from "../net/entered_games.js" */

const field = (/** @type {string} */ id) => byId(id, HTMLInputElement);
const AFTER_A_MOVE = ["withdrawal", "challenge_bonus"];
const TYPED = ["turn-rack", "square", "word", "swapped", "gained", "note"];

/** The form for one line of a score sheet, a new one or one to correct, and its move on the board. */
export class TurnForm {
  #kind = byId("kind", HTMLSelectElement);
  #board;
  #words;
  #game;
  #index = 0;
  /** Whether the fields hold a turn that is yet to be added. */
  #adding = false;
  /** @type {{ kind: string, typed: string[] } | null} that turn, kept while the form shows another */
  #draft = null;

  /**
   * @param {Board} board
   * @param {EnteredGame} game
   */
  constructor(board, game) {
    this.#board = board;
    this.#game = game;
    this.#words = new WordField(board, setupOf(game.sheet));
    this.#words.listen();
    this.#words.onChange = this.#kind.onchange = () => this.#draw();
  }

  /**
   * @param {EnteredGame} game
   * @param {number} index in its turns; their count for a new one
   */
  show(game, index) {
    const [turn, entry] = [game.turns[index], game.sheet.entries[index]];
    if (this.#adding) this.#draft = { kind: this.#kind.value, typed: TYPED.map((id) => field(id).value) };
    this.#adding = !turn;
    this.#game = game;
    this.#index = index;
    this.#words.setup = setupOf(game.sheet);
    this.#board.label(layoutOf(this.#words.setup));
    const play = turn?.type === "move" ? entry.play : null;
    this.#words.fill(play?.start, play?.word);

    const afterMove = game.turns[index - 1]?.type === "move";
    for (const option of this.#kind.options) {
      option.disabled = AFTER_A_MOVE.includes(option.value)
        ? !afterMove
        : option.value
          ? this.#ended
          : !this.#ended;
      option.hidden = option.disabled;
    }
    this.#kind.value = turn?.type ?? (this.#ended ? "" : "move");
    field("turn-rack").value = turn?.rack ?? "";
    field("swapped").value = turn?.type === "swap" ? `${turn.tiles || turn.count}` : "";
    field("gained").value = `${turn?.points ?? POINTS_A_WORD}`;
    field("note").value = turn?.note ?? "";
    byId("save-turn").textContent = turn ? t("Correct this turn") : t("Add this turn");
    if (!turn) this.#restoreDraft();
    this.#draw();
  }

  /** The new turn is saved, so the next one starts with empty fields. */
  forgetDraft() {
    this.#adding = false;
    this.#draft = null;
  }

  #restoreDraft() {
    if (!this.#draft) return;
    const { kind, typed } = this.#draft;
    if ([...this.#kind.options].some(({ value, disabled }) => value === kind && !disabled))
      this.#kind.value = kind;
    for (const [place, id] of TYPED.entries()) field(id).value = typed[place];
  }

  /** @returns {EnteredTurn} */
  read() {
    const type = /** @type {EnteredTurn["type"]} */ (this.#kind.value);
    const note = field("note").value.trim();
    if (type === "withdrawal") return { type, note };
    if (type === "challenge_bonus") return { type, note, points: field("gained").valueAsNumber };
    const turn = { type, note, rack: readRack(field("turn-rack").value) };
    if (type === "skip") return turn;
    const swapped = readRack(field("swapped").value);
    if (type === "swap")
      return /\d/.test(swapped) ? { ...turn, count: Number(swapped) } : { ...turn, tiles: swapped };

    const { tiles, mistake, score } = this.#move;
    if (mistake) throw new Refusal({ code: "mistyped", detail: mistake });
    if (tiles.some((tile) => letterAt(this.#before.board, tile))) throw new Refusal({ code: "square_taken" });
    if (!score) throw placementRefusal(this.#before.board, tiles);
    return { ...turn, tiles };
  }

  /** Whether this would be a turn after the game's last. */
  get #ended() {
    const { turns, sheet, awaits_racks } = this.#game;
    return this.#index === turns.length && (awaits_racks || sheet.status === "finished");
  }

  get #before() {
    return snapshotAt(this.#game.sheet, this.#index);
  }

  get #move() {
    const { board } = this.#before;
    const read = this.#kind.value === "move" ? this.#words.read(board) : { tiles: [], mistake: "" };
    return { ...read, score: preview(board, read.tiles, scoringOf(this.#game.sheet)) };
  }

  #draw() {
    const kind = this.#kind.value;
    // A field that is off is neither shown nor checked.
    for (const part of byId("turn-form").querySelectorAll("fieldset")) {
      part.hidden = part.disabled = !part.dataset.kinds?.split(" ").includes(kind);
    }
    const { tiles, score } = this.#move;
    this.#words.open = kind === "move";
    this.#words.show(this.#before.board, tiles, score);
    const [title, detail] = this.#caption();
    const sum = score && formatScoreBreakdown(score);
    byId("status").replaceChildren(element("b", {}, title), " ", element("span", {}, sum ?? detail));
  }

  #caption() {
    const { sheet, turns, awaits_racks } = this.#game;
    const index = this.#index;
    if (this.#ended && awaits_racks)
      return [t("This game is over."), t("Give the tiles left, under “Ending”.")];
    if (this.#ended) return [describeProgress(sheet, sheet.entries.length), describeStep(sheet, index)];
    const seat = index < turns.length ? sheet.entries[index].seat : (this.#before.to_move ?? 0);
    const turn = index < turns.length ? sheet.entries[index].turn : (sheet.entries[index - 1]?.turn ?? 0) + 1;
    const title = `${t("Turn {turn}", { turn })} · ${playerName(sheet, seat)}`;
    return [title, index ? describeStep(sheet, Math.min(index + 1, turns.length)) : ""];
  }
}
