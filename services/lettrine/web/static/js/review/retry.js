import { positionBefore, questionOf } from "../analysis/position.js";
import { announce } from "../dom/announce.js";
import { byId } from "../dom/elements.js";
import { entryAt } from "../model/sheet.js";
import { followAnalysis } from "../net/analyses.js";
import { Refusal } from "../net/api.js";
import { setupOf } from "../replay/position.js";
import { showSeats } from "../replay/seats.js";
import { contestInPlay } from "../site/aids_switch.js";
import { keyOf } from "../study/choices.js";
import { checkWords } from "../study/placement.js";
import { StudyArea } from "../study/study_area.js";
import { describeReason } from "../text/advice.js";
import { points } from "../text/narration.js";
import { t } from "../text/translate.js";
import { lossOf } from "./loss.js";

/** @import { Square } from "../model/events.js" */
/** @import { Choice, Question, WeighedTurn } from "../net/analyses.js" */
/** @import { ReviewedTurn } from "../net/reviews.js" */
/** @import { Viewer } from "../replay/viewer.js" */

/** @typedef {WeighedTurn | "gave_up" | "left" | null} Outcome a turn as good as the best; null if stopped */

/** The engine's own figures are no surer than this, in points. */
const AS_GOOD = 2;

/** Playing a reviewed turn again, on the replay's own board. */
export class Retry {
  /** @type {StudyArea | undefined} */
  #area;
  /** @type {((outcome: Outcome) => void) | null} */
  #end = null;

  constructor() {
    byId("give-up").onclick = () => this.#end?.("gave_up");
    byId("stop-retrying").onclick = () => this.#end?.("left");
  }

  get active() {
    return this.#end !== null;
  }

  /** @param {Square} square */
  asksMeaning(square) {
    return this.#area?.asksMeaning(square) ?? true;
  }

  stop() {
    this.#end?.(null);
  }

  /**
   * Take tries until one is good enough, or the reader has had enough.
   * @param {Viewer} viewer
   * @param {string} lexicon
   * @param {ReviewedTurn} turn
   * @returns {Promise<Outcome>}
   */
  attempt({ sheet, board }, lexicon, turn) {
    const setup = setupOf(sheet);
    const position = positionBefore(sheet, turn.entry + 1, lexicon);
    this.#area ??= new StudyArea(byId("replay"), setup, board);
    const area = this.#area;
    const { onPress } = board;
    const clue = turn.reason ? describeReason(turn.reason) : "";
    const previous = entryAt(sheet, turn.entry);
    const last = previous?.kind === "move" ? previous.play?.tiles : [];

    byId("replay").toggleAttribute("data-retrying", true);
    showSeats(byId("seats"), sheet, turn.entry, turn.seat);
    area.listen();
    area.caption = { title: t("Find a better move"), detail: clue, tone: "turn" };
    area.pose({ ...position, setup, last, canSwap: true });
    area.focusBoard();
    announce(`${area.caption.title}. ${clue} ${area.describeRack()}`);

    return new Promise((resolve) => {
      const end = (/** @type {Outcome} */ outcome) => {
        this.#end = null;
        area.open = false;
        board.onPress = onPress;
        byId("status").dataset.tone = "";
        byId("replay").removeAttribute("data-retrying");
        resolve(outcome);
      };
      this.#end = end;
      area.onChoice = async (choice) => {
        const { score } = area;
        area.say(t("Weighing your move…"));
        if (await contestInPlay()) return;
        await checkWords(lexicon, score, sheet.house_words);
        if (this.#end !== end) return;
        const { tried, loss } = await weigh(choice, turn, questionOf(position));
        if (this.#end !== end) return;
        if (loss <= AS_GOOD && !wasPlayed(choice, turn)) end(tried);
        else area.say(describeTry(choice, loss, turn));
      };
    });
  }
}

/**
 * By the review's own figures if it lists the turn, so that the two never disagree. Otherwise the
 * engine is asked, and heard once it has looked as closely as the review did.
 * @param {Choice} choice
 * @param {ReviewedTurn} turn
 * @param {Question} question
 */
async function weigh(choice, turn, question) {
  const { choices, played, method } = turn;
  const listed = [...choices, ...(played ? [played] : [])].find((each) => keyOf(each) === keyOf(choice));
  if (listed) return { tried: listed, loss: lossOf(turn, listed, choices[0], method) };
  for await (const { status, advice } of followAnalysis({ ...question, tried: choice })) {
    if (!advice?.tried || (status === "running" && method !== "equity" && advice.method !== method)) continue;
    return { tried: advice.tried, loss: lossOf(turn, advice.tried, advice.best[0], advice.method) };
  }
  throw new Refusal({ code: "unavailable" });
}

/**
 * @param {Choice} choice
 * @param {ReviewedTurn} turn
 */
function wasPlayed(choice, { played }) {
  return played !== null && keyOf(played) === keyOf(choice);
}

/**
 * @param {Choice} choice
 * @param {number} loss
 * @param {ReviewedTurn} turn
 */
function describeTry(choice, loss, turn) {
  if (wasPlayed(choice, turn)) return t("That is what was played. Try something else.");
  const values = { points: points(Math.round(loss)) };
  return loss < (turn.equity_lost ?? 0) - AS_GOOD
    ? t("Better than in the game! The best move is still worth about {points} more.", values)
    : t("No better than in the game. The best move is worth about {points} more.", values);
}
