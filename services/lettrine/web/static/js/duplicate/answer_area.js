import { positionOf } from "../board/position.js";
import { announce } from "../dom/announce.js";
import { showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { Hand } from "../model/hand.js";
import { asRefusal } from "../net/api.js";
import { rooms } from "../net/rooms.js";
import { ComposingArea } from "../play/composing_area.js";
import { remember, remembered } from "../storage/games.js";
import { describeMove, roundName } from "../text/rounds.js";
import { t } from "../text/translate.js";
import { AnswerSender } from "./answer_sender.js";
import { describeAnswer, isAlwaysFinal, isAnswer, statusOf } from "./answer_status.js";
import { previewIn, setupOf, variantOf } from "./equipment.js";
import { leaveAndDraw } from "./room.js";
import { releaseMoves } from "./round_pane.js";
import { positionWith, shownTop } from "./shown_move.js";

/** @import { Tile } from "../model/events.js" */
/** @import { RoomFeed } from "../net/room_feed.js" */
/** @import { Room } from "./room.js" */
/** @import { ShownMove } from "./shown_move.js" */

/** The board, the rack and the buttons of a duplicate room. */
export class AnswerArea extends ComposingArea {
  /** Whether the reader runs the room and is its only player. */
  alone = false;
  /** @type {ShownMove | null} a move that has taken the board over */
  shown = null;
  /** The round whose rack the hand holds, or 0. */
  #dealt = 0;
  /** The round in which the move on the board was sent for a player who was about to be late. */
  #rescued = 0;
  #feed;
  #sender;

  /**
   * @param {Room} room
   * @param {RoomFeed} feed
   */
  constructor(room, feed) {
    super(setupOf(room));
    this.room = room;
    this.#feed = feed;
    this.#sender = new AnswerSender(room.id, feed.socket);
    byId("rack").style.setProperty("--slots", `${variantOf(room).rack_size}`);
    // A move that is shown can be read square by square, and a press puts it away.
    const { onPress, onWalk } = this.board;
    this.board.onPress = (square) => (this.shown ? this.showMove(null) : onPress(square));
    this.board.onWalk = (square) => this.shown || onWalk(square);
    byId("pass").onclick = byId("give-up").onclick = () => this.pass();
    byId("done").onclick = () => this.finish();
    this.#deal();
    const undelivered = room.joined && room.stage === "open" && this.#sender.undelivered(room);
    if (undelivered) this.#send(undelivered.tiles, undelivered.final, undelivered.id);
  }

  /** Somebody alone who stops the clock does not go on searching. */
  get rackHidden() {
    return this.alone && this.room.paused;
  }

  get free() {
    return this.room.joined && this.room.stage === "open" && !this.rackHidden;
  }

  /**
   * @param {Room} room
   * @param {boolean} alone
   */
  show(room, alone) {
    this.room = room;
    this.alone = alone;
    if (this.#dealt !== (room.rack ? room.round : 0)) this.#deal();
    this.draw();
  }

  /** @param {ShownMove | null} shown none, to go back to the game as it stands */
  showMove(shown) {
    this.shown = shown;
    this.message = null;
    this.draw();
  }

  /** @type {ComposingArea["arrange"]} */
  async arrange(change) {
    if (this.shown) this.showMove(null);
    await super.arrange(change);
  }

  play() {
    const tiles = this.composer.hand.move;
    if (!this.free || !tiles.length) return;
    const final = isAlwaysFinal(this.room, this.alone);
    if (!final && !this.#sender.pending && isAnswer(this.room, tiles)) this.say(describeAnswer(this.room));
    else this.#send(tiles, final);
  }

  /** Mark as final the move on the board, or else the one that was sent. */
  finish() {
    const { move } = this.composer.hand;
    const tiles = move.length ? move : (this.#sender.pending ?? this.room.answer)?.tiles;
    if (this.free && tiles && !this.room.topping) this.#send(tiles, true);
  }

  async pass() {
    const { id, round, topping } = this.room;
    if (!this.free || (topping && !this.alone)) return;
    if (!(await showDialog(topping ? "give-up-dialog" : "pass-dialog")) || round !== this.room.round) return;
    this.composer.recall();
    if (topping) rooms.close(id, round).catch((error) => this.refuse(asRefusal(error)));
    else this.#send([], true);
  }

  /** No answer scores 0, so a move that is laid but not sent can only be better. */
  rescue() {
    const { room } = this;
    if (room.answer || this.#sender.pending || this.#rescued === room.round || !this.free) return;
    if (!previewIn(room, this.composer.hand.move)) return;
    this.#rescued = room.round;
    this.#send(this.composer.hand.move, false);
  }

  draw() {
    const { room, setup, free } = this;
    const { hand, cursor } = this.composer;
    const last = room.results.at(-1);
    const score = previewIn(room, hand.move);
    const shown = this.shown ?? (last && !room.rack ? shownTop(last) : null);
    const trial = {
      tiles: this.rackHidden ? [] : hand.move,
      cursor,
      preview: this.rackHidden ? null : score,
    };
    this.board.show(
      shown
        ? positionWith(setup, shown)
        : positionOf({ setup, board: room.board }, last?.top.tiles ?? [], trial),
    );
    if (!this.shown) releaseMoves();
    this.drawRack();
    this.#drawStatus();
    byId("points").textContent = score ? `${score.total}` : "";
    const laid = hand.move.length > 0;
    const unsent = laid && !isAnswer(room, hand.move);
    const enabled = {
      play: unsent || (laid && isAlwaysFinal(room, this.alone)),
      done: unsent || room.answer?.final === false,
      pass: !room.answer?.final || room.answer.tiles.length > 0,
      "give-up": this.alone,
      recall: laid,
      shuffle: true,
    };
    for (const [id, on] of Object.entries(enabled)) byId(id, HTMLButtonElement).disabled = !(free && on);
    if (free) remember(room.id, { hands: { [room.round]: hand.tiles } });
    return score;
  }

  #drawStatus() {
    const { room, message, shown } = this;
    const root = byId("status");
    const lines = statusOf(room, this.composer.hand.move, this.#sender.pending !== null, this.alone);
    if (shown && shown.round <= room.rounds_closed) {
      lines.headline = `${roundName(shown.round)} · ${describeMove(shown.move)}`;
      lines.detail = t("Press the board to go back to the game.");
      lines.tone = "";
    }
    root.dataset.tone = message?.refusal ? "refusal" : lines.tone;
    if (message) root.replaceChildren(element("span", { class: "message" }, message.text));
    else root.replaceChildren(element("b", {}, lines.headline), " ", element("span", {}, lines.detail));
  }

  #deal() {
    const { room, composer } = this;
    const saved = room.rack && room.joined ? remembered(room.id).hands?.[room.round] : undefined;
    this.#dealt = room.rack ? room.round : 0;
    this.shown = this.message = null;
    composer.recall();
    composer.hand = new Hand(saved);
    composer.follow(leaveAndDraw(room).join(""), room.board, false);
    if (!saved && room.answer) composer.placeAll(room.answer.tiles);
  }

  /**
   * @param {Tile[]} tiles
   * @param {boolean} final
   * @param {string} [id]
   */
  async #send(tiles, final, id) {
    const { round } = this.room;
    const { most_laid } = variantOf(this.room);
    if (tiles.length > most_laid) return this.say(t("Lay at most {n} tiles.", { n: most_laid }), true);
    const sent = this.#sender.send({ id, round, tiles, final });
    if (byId("actions").contains(document.activeElement)) this.focusBoard();
    this.showMove(null);
    try {
      const answer = await sent;
      // The acknowledgement can come after the round's close.
      if (this.#dealt !== round) return void this.draw();
      this.#feed.amend({ answer });
      announce(describeAnswer(this.room));
    } catch (error) {
      this.refuse(asRefusal(error));
    }
  }
}
