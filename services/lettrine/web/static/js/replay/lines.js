import { element } from "../dom/elements.js";
import { writeMove } from "../panels/history.js";
import { describeChallenged, labelOf, playerName } from "../text/entries.js";
import { formatScoreBreakdown } from "../text/narration.js";
import { formatScore, formatSigned, t } from "../text/translate.js";

/** @import { Entry, Sheet } from "../model/sheet.js" */

/** The score sheet: a line an entry, each of which leads to its step. */
export class Lines {
  #root;
  #buttons;
  /** @type {HTMLElement | undefined} */
  #current;

  /**
   * @param {HTMLElement} root
   * @param {Sheet} sheet
   * @param {(step: number) => void} go
   */
  constructor(root, sheet, go) {
    this.#root = root;
    this.#buttons = sheet.entries.map((entry, index) => {
      const button = line(sheet, entry, sheet.entries[index + 1]?.kind === "withdrawal");
      button.onclick = () => go(index + 1);
      return button;
    });
    const list = element("ol");
    for (const [index, button] of this.#buttons.entries()) {
      list.append(element("li", {}, button, ...note(sheet.entries[index].note)));
    }
    root.replaceChildren(
      ...(sheet.warnings ?? []).map(warning),
      ...note([sheet.title, sheet.description].filter(Boolean).join("\n")),
      sheet.entries.length ? list : element("p", { class: "hint" }, t("No turn was taken.")),
    );
  }

  /** @param {number} step */
  show(step) {
    const followed = this.#current === document.activeElement;
    this.#current?.removeAttribute("aria-current");
    this.#current = this.#buttons[step - 1];
    this.#current?.setAttribute("aria-current", "step");
    if (followed) (this.#current ?? this.#root).focus({ preventScroll: true });
    this.reveal();
  }

  /** @param {Map<number, string>} remarks by step, what to add under its move in place of any before */
  annotate(remarks) {
    for (const [index, button] of this.#buttons.entries()) {
      const remark = remarks.get(index + 1);
      button.querySelector(".loss")?.remove();
      if (remark) button.querySelector(".what")?.append(element("small", { class: "loss" }, remark));
    }
  }

  /** Scroll the sheet alone: `scrollIntoView` would also take a phone's page away from the board. */
  reveal() {
    const root = this.#root;
    const item = this.#current?.parentElement;
    const top = item?.offsetTop ?? 0;
    const bottom = top + (item?.offsetHeight ?? 0);
    root.scrollTop = Math.min(top, Math.max(root.scrollTop, bottom + 32 - root.clientHeight));
  }
}

/**
 * @param {Sheet} sheet
 * @param {Entry} entry
 * @param {boolean} withdrawn by the next entry
 */
function line(sheet, entry, withdrawn) {
  const { kind, play, seat, score, total } = entry;
  const words = (kind === "move" && play?.words) || [];
  const bonus = words.length ? words.reduce((left, word) => left - word.score, score) : 0;
  const what = element("span", { class: "what" });
  if (kind === "move" && play) what.append(...writeMove(play.start, play.word, sheet.language));
  else what.append(labelOf(entry));
  if (words.length > 1 || bonus) what.append(element("small", {}, formatScoreBreakdown({ words, bonus })));
  if (entry.challenged?.length) what.append(element("small", {}, describeChallenged(entry)));
  return element(
    "button",
    { type: "button", class: withdrawn ? "line withdrawn" : "line", tabindex: "-1" },
    element("span", { class: "name", "data-seat": `${seat}` }, playerName(sheet, seat)),
    what,
    element("b", { class: "points" }, score ? formatSigned(score) : ""),
    element("span", { class: "total" }, formatScore(total)),
  );
}

/** @param {string} text */
function note(text) {
  return text ? [element("p", { class: "note", dir: "auto" }, text)] : [];
}

/** @param {string} text what the server had to assume to read the file */
function warning(text) {
  return element(
    "p",
    { class: "note" },
    element("b", {}, t("Warning:")),
    " ",
    element("span", { lang: "en" }, text),
  );
}
