import { emptyPosition, hashOf } from "../analysis/position.js";
import { announce } from "../dom/announce.js";
import { byId, element } from "../dom/elements.js";
import { equipment, standardSetup } from "../model/equipment.js";
import { asRefusal, gamePath } from "../net/api.js";
import { channel } from "../net/channel.js";
import { puzzles } from "../net/puzzles.js";
import { randomToken } from "../net/random.js";
import { load } from "../net/retry.js";
import { currentPlayer } from "../panels/name.js";
import { tilesLaid } from "../study/choices.js";
import { StudyArea } from "../study/study_area.js";
import { describeChoice } from "../text/advice.js";
import { points } from "../text/narration.js";
import { formatSigned, t } from "../text/translate.js";
import { defineWords } from "../words/asking.js";

/** @import { Tile } from "../model/events.js" */
/** @import { Outcome, Puzzle } from "../net/puzzles.js" */

/** One puzzle on the board: a single try, and then its answer. */
export class Solver {
  /** @type {() => void} called when a try has been judged */
  onOutcome = () => {};
  #root = byId("study");
  #area;
  #puzzle;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.#puzzle = puzzle;
    this.#area = new StudyArea(this.#root, standardSetup(puzzle.language));
    this.#area.onChoice = (choice) => this.#attempt(tilesLaid(choice));
    defineWords(
      this.#area.board,
      () => this.#puzzle,
      (square) => this.#area.asksMeaning(square),
    );
    byId("give-up").onclick = () => this.#area.choose({ type: "skip", tiles: [] });
  }

  /** @param {Puzzle} puzzle */
  show(puzzle) {
    const area = this.#area;
    const bonus = equipment.presets.club.seven_tile_bonus;
    this.#puzzle = puzzle;
    this.#root.dataset.mode = "solving";
    byId("puzzle-rating").textContent = `${Math.round(puzzle.rating)}`;
    area.caption = {
      title: t("Find the best move"),
      detail: t("Its points count, and so do the tiles that it keeps."),
      tone: "turn",
    };
    area.pose({ ...puzzle, setup: standardSetup(puzzle.language), bonus });
    if (puzzle.outcome) return this.#reveal(puzzle.outcome);
    area.board.focus(area.board.focused, { focusVisible: matchMedia("(hover: hover)").matches });
    announce(`${area.caption.title}. ${area.describeRack()}`);
  }

  /** @param {Tile[]} tiles */
  async #attempt(tiles) {
    const puzzle = this.#puzzle;
    try {
      channel.open(await currentPlayer());
    } catch (error) {
      return this.#area.refuse(asRefusal(error));
    }
    const attempt = { id: randomToken(), tiles };
    const outcome = await load(() => puzzles.attempt(puzzle.id, attempt));
    if (puzzle === this.#puzzle) this.#reveal(outcome);
    this.onOutcome();
  }

  /** @param {Outcome} outcome */
  #reveal({ solved, tiles, score, answer, themes, lead, game, rating }) {
    const area = this.#area;
    const { lexicon, board, rack } = this.#puzzle;
    const missed = tiles.length ? t("Not quite. The best move was:") : t("The best move was:");
    const title = solved ? t("Well done: that is the best move!") : missed;
    this.#root.dataset.mode = "answered";
    area.open = false;
    area.message = null;
    area.caption = { title, detail: describeChoice(answer), tone: solved ? "good" : "" };
    area.composer.placeAll(tilesLaid(answer));
    area.draw();

    const [before, after] = [rating.before, rating.after].map(Math.round);
    const news = [
      tiles.length && !solved ? t("Your move scored {points}.", { points: points(score) }) : "",
      t("The answer is worth about {points} more than any other move.", { points: points(Math.round(lead)) }),
      t("Your puzzle rating: {rating} ({change}).", {
        rating: `${after}`,
        change: formatSigned(after - before),
      }),
    ].join(" ");
    byId("outcome").textContent = news;
    const names = new Map(
      [...byId("theme", HTMLSelectElement).options].map(({ value, text }) => [value, text]),
    );
    byId("themes").replaceChildren(...themes.map((theme) => element("li", {}, names.get(theme) ?? theme)));
    byId("to-analysis", HTMLAnchorElement).href =
      `/analysis${hashOf({ ...emptyPosition(lexicon), board, rack })}`;
    byId("to-game").hidden = !game;
    if (game) byId("to-game", HTMLAnchorElement).href = `${gamePath(game)}/replay`;
    announce(`${title} ${area.caption.detail} ${news}`);
    byId("next-puzzle").focus({ preventScroll: true });
  }
}
