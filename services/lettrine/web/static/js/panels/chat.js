import { announce } from "../dom/announce.js";
import { showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { api, asRefusal } from "../net/api.js";
import { remember, remembered } from "../storage/games.js";
import { nameOf } from "../text/narration.js";
import { describeMute } from "../text/refusals.js";
import { bidiIsolate, t, tn } from "../text/translate.js";

/** @import { Game } from "../model/game.js" */
/** @import { ChatLine } from "../model/table.js" */

/** The players' chat: under the history where there is room, and otherwise in a dialog. */
export class Chat {
  #id;
  #hasRoom = matchMedia("(orientation: landscape) and (min-width: 1040px) and (min-height: 740px)");
  #dialog = byId("chat-dialog", HTMLDialogElement);
  /** @type {{ game: Game, mine: number, lines: ChatLine[] } | null} */
  #last = null;
  #drawn = "";

  /**
   * @param {string} id the game's
   * @param {number} [mutedUntil] if an operator has muted the reader
   */
  constructor(id, mutedUntil) {
    this.#id = id;
    showOperatorsMute(mutedUntil);
    const input = byId("chat-text", HTMLInputElement);
    onSubmit(
      "chat-send",
      async ({ text }) => {
        try {
          await api.say(id, text);
        } catch (error) {
          const until = asRefusal(error).about.muted_until;
          if (!until) throw error;
          return showOperatorsMute(until);
        }
        showOperatorsMute();
        input.value = input.value.replace(text, "");
      },
      { invalid_request: t("A message is one line of plain text, of up to 300 characters.") },
    );
    byId("mute").onclick = () => {
      remember(id, { muted: !remembered(id).muted });
      this.#draw();
    };
    byId("show-chat").onclick = () => {
      showDialog("chat-dialog");
      input.focus();
      this.#draw();
      this.#scrollToEnd();
    };
    this.#hasRoom.onchange = () => this.#dockOrUndock();
    this.#dockOrUndock();
  }

  /**
   * @param {Game} game
   * @param {number} mine the reader's seat
   * @param {ChatLine[]} lines
   */
  show(game, mine, lines) {
    const announcedUpTo = this.#last && (this.#last.lines.at(-1)?.at ?? 0);
    this.#last = { game, mine, lines };
    this.#draw();
    if (announcedUpTo === null || remembered(this.#id).muted) return;
    for (const { seat, text, at } of lines) {
      if (seat === mine || at <= announcedUpTo) continue;
      announce(t("{name} says: {text}", { name: nameOf(game, seat), text: bidiIsolate(text) }));
    }
  }

  #dockOrUndock() {
    const hasRoom = this.#hasRoom.matches;
    if (hasRoom) this.#dialog.close();
    (hasRoom ? byId("chat-dock") : this.#dialog).append(byId("chat"));
    byId("show-chat").hidden = hasRoom;
    // The history has just lost some of its height, and with it its last lines.
    byId("history").scrollTop = byId("history").scrollHeight;
    this.#draw();
    this.#scrollToEnd();
  }

  #draw() {
    if (!this.#last) return;
    const { game, mine, lines } = this.#last;
    const { muted = false, chatRead = 0 } = remembered(this.#id);
    const shown = muted ? [] : lines.filter(({ seat }) => game.players[seat]);
    const visible = this.#hasRoom.matches || this.#dialog.open;
    const unread = visible ? 0 : shown.filter(({ seat, at }) => seat !== mine && at > chatRead).length;
    if (visible && shown.length) remember(this.#id, { chatRead: shown.at(-1)?.at });
    byId("show-chat").dataset.unread = unread ? `${unread}` : "";
    byId("show-chat").setAttribute(
      "aria-label",
      unread ? tn("Chat, {n} new message", "Chat, {n} new messages", unread) : t("Chat"),
    );
    byId("mute").textContent = muted ? t("Unmute") : t("Mute");
    byId("chat-text", HTMLInputElement).disabled = byId("chat-send", HTMLButtonElement).disabled = muted;

    const drawing = JSON.stringify([muted, shown]);
    if (drawing === this.#drawn) return;
    this.#drawn = drawing;
    const items = shown.map(({ seat, text }) =>
      element(
        "li",
        seat === mine ? { class: "own" } : {},
        element("b", {}, nameOf(game, seat)),
        " ",
        element("bdi", {}, bidiIsolate(text)),
      ),
    );
    const empty = muted ? t("The chat is muted.") : t("Only the players can read this chat.");
    byId("chat-lines").replaceChildren(
      items.length ? element("ol", {}, ...items) : element("p", { class: "hint" }, empty),
    );
    this.#scrollToEnd();
  }

  #scrollToEnd() {
    byId("chat-lines").scrollTop = byId("chat-lines").scrollHeight;
  }
}

/**
 * The field stays in use, since a mute can be lifted at any time.
 * @param {number} [until]
 */
function showOperatorsMute(until) {
  byId("silenced").textContent = until ? describeMute(until) : "";
}
