import "../dom/loaded.js";
import { Board } from "../board/board.js";
import { layoutOf } from "../board/position.js";
import { announce } from "../dom/announce.js";
import { confirmed } from "../dom/confirm.js";
import { closeDialogs, showDialog } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { onPress, onSubmit } from "../dom/forms.js";
import { setTitle } from "../dom/title.js";
import { readDetails, showDetails } from "../entered/details.js";
import { TurnForm } from "../entered/turn_form.js";
import { restoreLexicon } from "../lobby/choices.js";
import { snapshotAt } from "../model/sheet.js";
import { api, asRefusal, download, orNothing, PREFIX, Refusal, saveFile } from "../net/api.js";
import { channel } from "../net/channel.js";
import { enteredGames, enteredGcgPath } from "../net/entered_games.js";
import { load } from "../net/retry.js";
import { Lines } from "../replay/lines.js";
import { setupOf, wordTermsOf } from "../replay/position.js";
import { showSeats } from "../replay/seats.js";
import { Stepper } from "../replay/stepper.js";
import { followDueGames } from "../site/due_games.js";
import { noticeOffers } from "../site/offers.js";
import { keepFile } from "../storage/file.js";
import { readRack } from "../study/word_field.js";
import { describeSheetTerms, describeStep, playerName } from "../text/entries.js";
import { explainPosition } from "../text/positions.js";
import { t, tn } from "../text/translate.js";
import { defineWrittenWords } from "../words/asking.js";

/** @import { EnteredGame, Transcript } from "../net/entered_games.js" */

const id = decodeURIComponent(location.pathname.split("/")[2]);
const root = byId("study");
noticeOffers();
followDueGames();
const [me, lexicons] = await Promise.all([load(api.me), load(api.lexicons)]);
channel.open(me);
restoreLexicon(lexicons);
const found = me && (await load(() => enteredGames.show(id)).catch(orNothing));
if (found) edit(found);
else {
  root.hidden = true;
  byId("missing").hidden = false;
}

/**
 * The stepper's step is the place of the turn in the form. Its last is that of a new turn.
 * @param {EnteredGame} game
 */
function edit(game) {
  const board = new Board(byId("board"), layoutOf(setupOf(game.sheet)));
  const form = new TurnForm(board, game);
  const stepper = new Stepper();
  defineWrittenWords(() => wordTermsOf(game.sheet));
  /** @type {Lines} */
  let lines;

  stepper.onStep = (index) => {
    const isNew = index === game.turns.length;
    form.show(game, index);
    const step = isNew ? game.sheet.entries.length : index + 1;
    showSeats(byId("seats"), game.sheet, step, isNew ? snapshotAt(game.sheet, index).to_move : undefined);
    lines.show(step);
    stepper.describe(byId("status").textContent ?? "");
    byId("turn-problem").textContent = "";
    byId("stop-correcting").hidden = isNew;
  };
  byId("stop-correcting").onclick = () => {
    stepper.go(game.turns.length);
    board.focus(board.focused);
  };

  function show() {
    const { sheet, turns, bag } = game;
    setTitle(game.title || game.players.join(" – "));
    lines = new Lines(byId("lines"), sheet, (step) => {
      stepper.go(step - 1);
      byId("board").scrollIntoView({ block: "nearest" });
    });
    byId("terms").textContent =
      `${tn("{n} tile in the bag", "{n} tiles in the bag", bag)} · ${describeSheetTerms(sheet)}`;
    byId("show-ending").hidden = !game.awaits_racks && sheet.status !== "finished";
    for (const needsTurn of ["remove-turn", "review"]) byId(needsTurn).hidden = !turns.length;
    stepper.start(turns.length, turns.length);
  }

  /** A save replaces the whole game, so one from a stale page would undo the turns entered elsewhere. */
  async function refuseIfStale() {
    const stored = await enteredGames.show(id);
    if (stored.saved_at === game.saved_at) return;
    game = stored;
    show();
    const detail = t(
      "This game has changed since the page showed it. Check the score sheet, then try again.",
    );
    throw new Refusal({ code: "stale_page", detail });
  }

  /**
   * @param {Partial<Transcript>} change
   * @param {boolean} [addsTurn]
   */
  async function save(change, addsTurn = false) {
    await refuseIfStale();
    try {
      game = await enteredGames.save(id, { ...game, ...change });
    } catch (error) {
      const refusal = asRefusal(error);
      const { turn = stepper.step } = refusal.about;
      const why = explainPosition(refusal, game.sheet.language);
      const elsewhere = t("That would not fit turn {turn}. {why}", {
        turn: game.sheet.entries[turn]?.turn ?? 0,
        why,
      });
      throw new Refusal({ code: "mistyped", detail: turn === stepper.step ? why : elsewhere });
    }
    if (addsTurn) form.forgetDraft();
    show();
  }

  onSubmit("save-turn", async () => {
    const index = stepper.step;
    const turns = [...game.turns];
    turns[index] = form.read();
    // The racks at the end are of no use, and may not fit, once the turns before them have changed.
    await save({ turns, ...(index >= game.turns.length - 1 && { racks: [] }) }, index === game.turns.length);
    announce(`${describeStep(game.sheet, index + 1)} ${byId("status").firstChild?.textContent}`);
    // On a touch screen, a field with the focus would bring its keyboard over the board.
    if (matchMedia("(hover: hover)").matches) byId("turn-rack").focus({ preventScroll: true });
    else board.focus(board.focused);
    byId("board").scrollIntoView({ block: "nearest" });
  });
  onPress("remove-turn", async () => {
    const last = describeStep(game.sheet, game.turns.length);
    if (!(await confirmed(t("Remove the last turn?"), last, t("Remove the last turn")))) return;
    await save({ turns: game.turns.slice(0, -1), racks: [] });
    announce(t("The last turn is removed."));
    if (!game.turns.length) board.focus(board.focused);
  });

  byId("show-details").onclick = () => {
    showDetails(game);
    showDialog("details-dialog");
  };
  onSubmit("save-details", async (fields) => {
    const details = readDetails(fields);
    const reseated = details.players.length !== game.players.length;
    await save({ ...details, ...(reseated && { racks: [], penalties: [] }) });
    closeDialogs();
  });

  byId("show-ending").onclick = () => {
    for (const [seat, row] of byId("ending-dialog").querySelectorAll("fieldset").entries()) {
      row.hidden = row.disabled = seat >= game.players.length;
      if (row.hidden) continue;
      const known = game.sheet.entries[game.turns.length - 1].after.racks[seat];
      row.querySelector("legend")?.replaceChildren(playerName(game.sheet, seat));
      byId(`left-${seat}`, HTMLInputElement).value = game.racks[seat] || known || "";
      byId(`penalty-${seat}`, HTMLInputElement).value = `${game.penalties[seat] ?? 0}`;
    }
    showDialog("ending-dialog");
  };
  onSubmit("save-ending", async (fields) => {
    const racks = game.players.map((_, seat) => readRack(fields[`left-${seat}`]));
    await save({ racks, penalties: game.players.map((_, seat) => Number(fields[`penalty-${seat}`])) });
    closeDialogs();
  });

  onPress("download-gcg", () => saveFile(enteredGcgPath(id)));
  onPress("review", async () => {
    const file = new File([await download(PREFIX + enteredGcgPath(id))], "game.gcg");
    if (!(await keepFile(file))) {
      const detail = t(
        "This browser keeps no file between pages. Download the GCG file, and open it under “Analyse”.",
      );
      throw new Refusal({ code: "unkept", detail });
    }
    location.assign("/replay#review");
  });
  onPress("erase", async () => {
    if (!(await confirmed(t("Delete this game?"), t("This cannot be undone."), t("Delete the game")))) return;
    await enteredGames.erase(id);
    location.replace("/study");
  });

  show();
  root.dataset.stage = "ready";
}
