import { announce } from "../dom/announce.js";
import { byId } from "../dom/elements.js";
import { keepHash } from "../replay/address.js";
import { contestInPlay } from "../site/aids_switch.js";
import { keyOf, tilesLaid } from "../study/choices.js";
import { checkWords } from "../study/placement.js";
import { StudyArea } from "../study/study_area.js";
import { describeChoice, describeWeight } from "../text/advice.js";
import { explainPosition } from "../text/positions.js";
import { formatScore, t, tn } from "../text/translate.js";
import { defineWords } from "../words/asking.js";
import { Candidates } from "./candidates.js";
import { Editor } from "./editor.js";
import { hashOf, playOn, RACK_SIZE, unseenFaces } from "./position.js";

/** @import { standardSetup } from "../model/equipment.js" */
/** @import { Choice } from "../net/analyses.js" */
/** @import { Refusal } from "../net/api.js" */
/** @import { StudiedPosition } from "./position.js" */

/** One position at a time: set up, or under analysis, with the way back through those that led to it. */
export class AnalysisBoard {
  #root = byId("study");
  #candidates = new Candidates();
  #area;
  #editor;
  #setupOf;
  #position;
  /** @type {StudiedPosition[]} */
  #earlier = [];
  /** @type {Choice | null} a swap or a skip that is being looked at, which has no tile on the board to show it */
  #pass = null;

  /**
   * @param {StudiedPosition} position
   * @param {(lexicon: string) => ReturnType<typeof standardSetup>} setupOf
   */
  constructor(position, setupOf) {
    this.#position = position;
    this.#setupOf = setupOf;
    this.#area = new StudyArea(this.#root, setupOf(position.lexicon), undefined, {
      "+": () => this.#playOn(),
    });
    this.#area.onChoice = (choice) => this.#weigh(choice);
    this.#area.onDraw = () => this.#drawChoice();
    defineWords(
      this.#area.board,
      () => ({ lexicon: this.#position.lexicon, language: this.#area.setup.language }),
      (square) => this.#area.open && this.#area.asksMeaning(square),
    );
    this.#editor = new Editor(this.#area.board, position, setupOf);
    this.#editor.onChange = (draft) => keepHash(hashOf({ ...draft, rack: "" }));
    this.#editor.onDone = (made) => {
      this.open(made);
      this.#area.focusBoard();
      scrollTo(0, 0);
    };
    this.#candidates.onAdvice = () => this.#area.draw();
    this.#candidates.onRefusal = (refusal) => this.#refuse(refusal);
    this.#candidates.onPick = (turn) => {
      const again = this.#choice && keyOf(this.#choice) === keyOf(turn);
      this.#pass = again || turn.type === "move" ? null : turn;
      this.#area.arrange(() => this.#area.composer.placeAll(again ? [] : tilesLaid(turn)));
      byId("board").scrollIntoView({ block: "nearest" });
    };
    byId("play-on").onclick = () => this.#playOn();
    byId("undo").onclick = () => {
      this.#show(this.#earlier.pop() ?? this.#position);
      this.#area.focusBoard();
    };
    byId("set-up").onclick = () => {
      this.edit();
      this.#area.focusBoard();
      scrollTo(0, 0);
    };
  }

  /** @param {StudiedPosition} [position] with no rack, it is yet to be set up */
  open(position = this.#position) {
    this.#earlier = [];
    this.#position = position;
    if (position.rack) this.#show(position);
    else this.edit();
  }

  /** @param {string} [problem] */
  edit(problem) {
    this.suspend();
    this.#root.dataset.mode = "editing";
    this.#editor.open(this.#position, problem);
  }

  suspend() {
    this.#candidates.clear();
    this.#editor.close();
    this.#area.open = false;
  }

  /** @returns {Choice | null} */
  get #choice() {
    const tiles = this.#area.composer.hand.move;
    if (tiles.length) return this.#area.score && { type: "move", tiles };
    return this.#pass;
  }

  /** @param {StudiedPosition} position */
  #show(position) {
    const setup = this.#setupOf(position.lexicon);
    const bag = Math.max(unseenFaces(position, setup.tiles).length - RACK_SIZE, 0);
    const [own, other] = position.scores.map(formatScore);
    const area = this.#area;
    this.#position = position;
    this.#pass = null;
    this.#root.dataset.mode = "analysing";
    this.#editor.close();
    this.#candidates.clear(t("A rack is empty, so the game is over. The tiles left are not counted."));
    byId("link", HTMLInputElement).value = keepHash(hashOf(position));
    byId("undo", HTMLButtonElement).disabled = !this.#earlier.length;
    area.listen();
    area.caption = {
      title: t("To play: {own} · Opponent: {other}", { own, other }),
      detail: tn("{n} tile in the bag", "{n} tiles in the bag", bag),
    };
    area.pose({ ...position, setup, canSwap: bag > 0 });
    announce(`${area.caption.title}. ${area.describeRack()}`);
    if (position.rack) this.#candidates.analyse(position);
  }

  /** Mark the turn being looked at in the list, and give its figures by the rack once they are known. */
  #drawChoice() {
    if (this.#area.composer.hand.move.length) this.#pass = null;
    const choice = this.#choice;
    const weighed = choice && this.#candidates.find(keyOf(choice));
    const best = this.#candidates.advice?.best[0];
    this.#candidates.draw(this.#area.setup.language, choice);
    byId("play-on", HTMLButtonElement).disabled = !choice || !this.#area.free;
    if (!weighed || !best || this.#area.message) return;
    byId("status").firstElementChild?.replaceChildren(describeChoice(weighed));
    byId("status").lastElementChild?.replaceChildren(describeWeight(weighed, best));
  }

  /** @param {Choice} choice */
  async #weigh(choice) {
    const position = this.#position;
    const { score } = this.#area;
    if (choice.type !== "move") this.#pass = choice;
    const [known, best] = [this.#candidates.find(keyOf(choice)), this.#candidates.advice?.best[0]];
    if (known && best) return announce(describeWeight(known, best));
    if (await contestInPlay()) return;
    await checkWords(position.lexicon, score);
    if (position === this.#position && this.#area.open) this.#candidates.analyse(position, choice);
  }

  /** Words are not looked up, so that one can see what would follow a bluff. */
  #playOn() {
    const choice = this.#choice;
    if (!choice || !this.#area.free) return;
    const { tiles } = this.#setupOf(this.#position.lexicon);
    this.#earlier.push(this.#position);
    this.#show(playOn(this.#position, choice, this.#area.score?.total ?? 0, tiles));
    this.#area.focusBoard();
  }

  /** @param {Refusal} refusal */
  #refuse(refusal) {
    const why = explainPosition(refusal, this.#area.setup.language);
    if (refusal.code === "impossible_position") return this.edit(why);
    this.#pass = null;
    const spent = t("You have used your share of the computer’s time. Try again in a few minutes.");
    this.#area.say(refusal.code === "rate_limited" ? spent : why, true);
  }
}
