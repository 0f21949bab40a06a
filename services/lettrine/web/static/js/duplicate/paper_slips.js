import { announce } from "../dom/announce.js";
import { byId, element } from "../dom/elements.js";
import { attempt, onSubmit } from "../dom/forms.js";
import { asRefusal } from "../net/api.js";
import { randomToken } from "../net/random.js";
import { withRetries } from "../net/retry.js";
import { rooms } from "../net/rooms.js";
import { explain } from "../text/refusals.js";
import { describeMove } from "../text/rounds.js";
import { bidiIsolate, t } from "../text/translate.js";
import { nameMove } from "./answer_status.js";
import { readSlip } from "./slip.js";

/** @import { PaperPlayer } from "../net/rooms.js" */
/** @import { AnswerArea } from "./answer_area.js" */
/** @import { Room } from "./room.js" */

/**
 * One member's line. `sent` is the text that `answer` came from, or is about to.
 * @typedef {PaperPlayer & { field: HTMLInputElement, note: HTMLElement, sent: string }} Line
 */

/** The members who play on paper, with a field each. Enter sends a slip and goes on to the next. */
export class PaperSlips {
  /** @type {Line[]} */
  #lines = [];
  #round = 0;
  /** @type {Promise<unknown>} slips are sent in turn, so that a correction cannot arrive first */
  #sending = Promise.resolve();
  #area;

  /** @param {AnswerArea} area */
  constructor(area) {
    const { id, round } = area.room;
    this.#area = area;
    this.#round = round;
    onSubmit(
      "add-paper-player",
      async ({ name }) => {
        const request = { id: randomToken(), name: name.trim() };
        this.#add(await withRetries(() => rooms.addPaperPlayer(id, request)));
        byId("paper-name", HTMLInputElement).value = "";
        announce(t("{name} plays on paper.", { name: bidiIsolate(request.name) }));
      },
      { game_full: t("This room is full.") },
    );
    attempt(byId("add-paper-player", HTMLButtonElement), async () => {
      for (const player of await withRetries(() => rooms.paperPlayers(id))) this.#add(player);
    });
  }

  /** Whether some member has no answer to this round. */
  get missing() {
    return this.#lines.some(({ answer }) => !answer);
  }

  /** Whether some field shows a slip that the server does not hold, such as a correction that was refused. */
  get unsent() {
    return this.#lines.some(({ field, sent }) => field.value !== sent);
  }

  /** Wait until every slip that was entered has had its reply. */
  settled() {
    return this.#sending;
  }

  focus() {
    (this.#lines.find(({ answer }) => !answer)?.field ?? byId("close-round")).focus();
  }

  /** @param {Room} room */
  show(room) {
    for (const line of this.#lines) {
      line.field.disabled = room.stage !== "open" && room.stage !== "collecting";
      if (room.round === this.#round) continue;
      line.answer = null;
      line.field.value = line.sent = "";
      this.#note(line, "", "");
    }
    this.#round = room.round;
    byId("slip-help").hidden = !this.#lines.length || room.status === "waiting";
  }

  /** @param {PaperPlayer} player */
  #add(player) {
    const { room } = this.#area;
    const noteId = `slip-note-${this.#lines.length}`;
    const typing = {
      autocomplete: "off",
      autocapitalize: "characters",
      autocorrect: "off",
      spellcheck: "false",
    };
    const field = element("input", {
      ...typing,
      enterkeyhint: "next",
      maxlength: "40",
      "aria-describedby": noteId,
    });
    const answer = player.answer?.round === room.round ? player.answer : null;
    const move = answer && nameMove(room, answer.tiles);
    field.value = move ? `${move.square} ${move.word}` : "";
    const line = { ...player, answer, field, note: element("small", { id: noteId }), sent: field.value };
    const label = element(
      "label",
      { class: "field" },
      element("span", { class: "name" }, bidiIsolate(player.name)),
      field,
    );
    const form = element("form", {}, label, line.note);
    field.onfocus = () => this.#preview(line);
    field.oninput = () => {
      this.#preview(line);
      if (field.value !== line.sent) return;
      // The edit has been undone.
      this.#note(line, "", "");
      this.#noteAnswer(line);
    };
    field.onblur = () => {
      this.#area.showMove(null);
      // A slip that is left by Tab or by a click must not be lost. A blur that a new round causes sends nothing.
      if (!field.disabled && field.value.trim() && field.value !== line.sent) this.#enter(line);
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      if (!this.#enter(line)) return;
      (this.#lines[this.#lines.indexOf(line) + 1]?.field ?? byId("close-round")).focus();
    };
    this.#lines.push(line);
    byId("slips").append(element("li", {}, form));
    this.#noteAnswer(line);
    this.show(room);
  }

  /** @param {Line} line */
  #preview(line) {
    const { room } = this.#area;
    const { tiles, mistake } = readSlip(line.field.value, room);
    const move = nameMove(room, tiles);
    this.#area.showMove(move && { round: room.round, board: room.board, move, top: false });
    if (line.field.value !== line.sent) this.#note(line, "", move ? describeMove(move) : mistake);
  }

  /**
   * Send a line's slip, unless it is wrong. An empty one is a pass.
   * @param {Line} line
   */
  #enter(line) {
    const { room } = this.#area;
    const text = line.field.value;
    const { tiles, mistake } = text.trim() ? readSlip(text, room) : { tiles: [], mistake: "" };
    if (mistake) {
      this.#note(line, "wrong", mistake);
      return false;
    }
    // Never final, so that the round waits for the organiser, who may have a slip to correct.
    const answer = { id: randomToken(), round: room.round, tiles, final: false, player: line.id };
    line.sent = text;
    this.#note(line, "", t("Sending…"));
    this.#sending = this.#sending.then(async () => {
      try {
        const held = await withRetries(() => rooms.answerFor(room.id, answer));
        if (answer.round !== this.#round) return;
        line.answer = held;
        this.#noteAnswer(line);
      } catch (error) {
        line.sent = "";
        this.#note(line, "wrong", explain(asRefusal(error)));
      }
    });
    return true;
  }

  /** @param {Line} line */
  #noteAnswer(line) {
    const move = line.answer && nameMove(this.#area.room, line.answer.tiles);
    if (line.answer)
      this.#note(
        line,
        "received",
        move ? t("Received: {move}", { move: describeMove(move) }) : t("Received: no move"),
      );
  }

  /**
   * @param {Line} line
   * @param {"" | "received" | "wrong"} tone
   * @param {string} text
   */
  #note({ name, field, note }, tone, text) {
    note.dataset.tone = tone;
    note.textContent = text;
    if (tone === "wrong") field.setAttribute("aria-invalid", "true");
    else field.removeAttribute("aria-invalid");
    if (tone) announce(`${bidiIsolate(name)}. ${text}`);
  }
}
