import { onFileDropped } from "../dom/drop.js";
import { byId, element } from "../dom/elements.js";
import { asRefusal, Refusal } from "../net/api.js";
import { rooms } from "../net/rooms.js";
import { points } from "../text/narration.js";
import { explain } from "../text/refusals.js";
import { explainSheet } from "../text/sheet_faults.js";
import { bidiIsolate, t, tn } from "../text/translate.js";

/** @import { RoomTerms } from "./room.js" */

const TYPING_MS = 600;
/** Far above the server's limit, which it explains itself. This only keeps a film out of the page. */
const MOST_BYTES = 2 ** 20;

/** The sheet that a club gives, pasted or as a file. The server reads it at each change, and keeps nothing. */
export class SheetField {
  #field = byId("sheet-text", HTMLTextAreaElement);
  #timer = 0;
  #checks = 0;
  #terms;

  /** @param {() => RoomTerms} terms on which the sheet's scores depend */
  constructor(terms) {
    const chooser = byId("file", HTMLInputElement);
    this.#terms = terms;
    this.#field.oninput = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.check(), TYPING_MS);
    };
    byId("club").addEventListener("change", ({ target }) => {
      if (target instanceof Element && target.matches("[name=variant], [name=joker]")) this.check();
    });
    byId("choose").onclick = () => chooser.click();
    chooser.onchange = () => {
      if (chooser.files?.[0]) this.#open(chooser.files[0]);
      chooser.value = "";
    };
    onFileDropped((file) => this.#open(file));
  }

  /** @returns {Promise<{ sheet?: string } | null>} what to add to the room's terms; null if the sheet is wrong */
  async read() {
    const given = await this.check();
    if (given) return given;
    byId("from-sheet", HTMLDetailsElement).open = true;
    this.#field.focus();
    return null;
  }

  /** @param {Uint8Array<ArrayBuffer>} [bytes] a file's, which only the server is sure to decode rightly */
  async check(bytes) {
    clearTimeout(this.#timer);
    const number = ++this.#checks;
    const text = this.#field.value;
    if (!bytes && !text.trim()) {
      this.#say("");
      return {};
    }
    try {
      const { sheet, rounds, top_total } = await rooms.readSheet(
        bytes ?? new TextEncoder().encode(text),
        this.#terms(),
      );
      if (number === this.#checks) {
        if (bytes) this.#field.value = sheet;
        this.#say(
          "gain",
          tn("Sheet read: {n} round, {points}.", "Sheet read: {n} rounds, {points}.", rounds, {
            points: points(top_total),
          }),
        );
      }
      return { sheet };
    } catch (error) {
      if (number === this.#checks) this.#refuse(asRefusal(error));
      return null;
    }
  }

  /** @param {File} file */
  async #open(file) {
    byId("from-sheet", HTMLDetailsElement).open = true;
    byId("from-sheet").scrollIntoView({ block: "nearest" });
    if (file.size > MOST_BYTES) return this.#refuse(new Refusal({ code: "too_large" }));
    const buffer = await file.arrayBuffer().catch(() => null);
    if (!buffer) return this.#say("problem", t("{file} cannot be read.", { file: bidiIsolate(file.name) }));
    const bytes = new Uint8Array(buffer);
    this.#field.value = decode(bytes);
    await this.check(bytes);
  }

  /** @param {Refusal} refusal */
  #refuse(refusal) {
    if (refusal.code !== "invalid_request") return this.#say("problem", explain(refusal));
    const { line, cause } = explainSheet(refusal.message);
    if (!line) return this.#say("problem", cause);
    const quoted = element("code", {}, this.#field.value.split("\n")[line - 1]?.slice(0, 200) ?? "");
    this.#say("problem", element("b", {}, t("Line {n}:", { n: line })), " ", cause, " ", quoted);
  }

  /**
   * @param {"" | "gain" | "problem"} tone
   * @param {(Node | string)[]} content
   */
  #say(tone, ...content) {
    byId("sheet-verdict").className = tone;
    byId("sheet-verdict").replaceChildren(...content);
  }
}

/**
 * Show a file's text so that a wrong line can be corrected. Spreadsheets save in these encodings.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  if (bytes[0] === 0xff || bytes[0] === 0xfe)
    return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-16be").decode(bytes);
  const text = new TextDecoder().decode(bytes);
  return text.includes("\ufffd") ? new TextDecoder("windows-1252").decode(bytes) : text;
}
