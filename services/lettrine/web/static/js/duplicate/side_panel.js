import { byId, element } from "../dom/elements.js";
import { enablePanes } from "../replay/panes.js";
import { formatDraw, roundName } from "../text/rounds.js";
import { t } from "../text/translate.js";
import { showRound } from "./round_pane.js";
import { shownTop } from "./shown_move.js";
import { StandingsPane } from "./standings_pane.js";
import { sheetTable } from "./tables.js";

/** @import { AnswerArea } from "./answer_area.js" */
/** @import { Room } from "./room.js" */

/** The panes beside the board. On a small screen they take the rack's place, so there they can be folded. */
export class SidePanel {
  #pane = "";
  /** The round that its pane shows. */
  #round = 0;
  #closed = -1;
  #status = "";
  /** @type {string | undefined} */
  #me;
  #area;
  #standings;
  #openPane = enablePanes((id) => {
    this.#pane = byId("room").dataset.pane = id;
    byId("pane-body").scrollTop = 0;
    this.#showStandings();
  });

  /** @param {AnswerArea} area */
  constructor(area) {
    this.#area = area;
    this.#standings = new StandingsPane(area.room);
    byId("earlier-round").onclick = () => this.review(this.#round - 1);
    byId("later-round").onclick = () => this.review(this.#round + 1);
    byId("last-result").onclick = () => {
      this.review(area.room.rounds_closed);
      byId("show-round").focus({ preventScroll: true });
    };
    byId("show-history").onclick = () => (this.unfolded ? this.fold() : this.open(this.#pane));
    byId("fold").onclick = () => {
      this.fold();
      area.focusBoard();
    };
  }

  get unfolded() {
    return byId("room").dataset.panel === "open";
  }

  /** @param {string} pane its id */
  open(pane) {
    this.#setUnfolded(true);
    this.#openPane(pane);
  }

  /** Go back to the game as it stands. */
  fold() {
    this.#setUnfolded(false);
    this.#area.showMove(null);
  }

  /** @param {number} round a closed one, to show with its top on the board */
  review(round) {
    const result = this.#area.room.results[round - 1];
    if (!result) return;
    this.#showRound(round);
    this.open("round-pane");
    this.#area.showMove(shownTop(result));
  }

  /**
   * @param {Room} room
   * @param {string | undefined} me
   * @param {boolean} manages whether the reader has the organiser's pane
   */
  show(room, me, manages) {
    this.#me = me;
    byId("show-manage").hidden = !manages || room.status === "finished";
    // One player is always first. The day's real standings are on another page.
    const unranked = this.#area.alone || room.day !== null;
    byId("show-standings").hidden = unranked;
    const [newStatus, newResult] = [room.status !== this.#status, room.rounds_closed !== this.#closed];
    this.#status = room.status;
    this.#closed = room.rounds_closed;
    if (newResult) this.#showResults(room);
    const endedAlone = room.status === "finished" && unranked;
    if (newStatus && room.status !== "playing") this.open(endedAlone ? "sheet-pane" : "standings-pane");
    else if (newStatus && manages && !room.joined) this.#openPane("manage-pane");
    else if (newStatus || (newResult && (room.joined || !manages))) this.#openPane("round-pane");
    if (newStatus && room.status === "playing") this.#setUnfolded(false);
    // Before the start there are no tabs, and the organiser sees who is in above their own pane.
    if (room.status === "waiting") byId("manage-pane").hidden = !manages;
    this.#showStandings();
  }

  /** @param {boolean} unfolded */
  #setUnfolded(unfolded) {
    if (!unfolded && this.unfolded) scrollTo(0, 0);
    byId("room").dataset.panel = unfolded ? "open" : "folded";
    byId("show-history").setAttribute("aria-expanded", `${unfolded}`);
  }

  #showStandings() {
    const { room } = this.#area;
    // At the end they are printed, whichever pane is open.
    this.#standings.show(room, this.#me, this.#pane === "standings-pane" || room.status === "finished");
  }

  /** @param {Room} room */
  #showResults(room) {
    const none = () => element("p", { class: "hint" }, t("No round has closed yet."));
    byId("round-heading").hidden = !room.results.length;
    if (!room.results.length) for (const id of ["round-result", "sheet"]) byId(id).replaceChildren(none());
    else {
      const table = sheetTable(room, (round) => {
        this.review(round);
        scrollTo(0, 0);
        byId("show-round").focus({ preventScroll: true });
      });
      byId("sheet").replaceChildren(table);
      this.#showRound(room.results.length);
    }
  }

  /** @param {number} round */
  #showRound(round) {
    const { room } = this.#area;
    const result = room.results[round - 1];
    this.#round = round;
    byId("round-title").replaceChildren(
      roundName(round),
      " ",
      element("small", { translate: "no" }, formatDraw(result)),
    );
    byId("earlier-round").setAttribute("aria-disabled", `${round === 1}`);
    byId("later-round").setAttribute("aria-disabled", `${round === room.results.length}`);
    showRound(room, result, (shown) => this.#area.showMove(shown));
  }
}
