import { showDialog } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { asRefusal } from "../net/api.js";
import { roomPath, rooms } from "../net/rooms.js";
import { describeAnswerCount, describePlayerCount } from "../text/rounds.js";
import { t } from "../text/translate.js";
import { PaperSlips } from "./paper_slips.js";

/** @import { AnswerArea } from "./answer_area.js" */
/** @import { Room } from "./room.js" */

/** What only a room's organiser can do. The events of their socket show the outcome of each order. */
export class Organiser {
  #area;

  /** @param {AnswerArea} area */
  constructor(area) {
    const { id } = area.room;
    this.#area = area;
    this.slips = new PaperSlips(area);
    onPress("start", () => rooms.order(id, "start"), {
      too_early: t("A room needs a player before it starts. Join it, or share its link."),
    });
    onPress("hold", () => rooms.order(id, area.room.paused ? "resume" : "pause"));
    onPress("resume", () => rooms.order(id, "resume"));
    byId("pause").onclick = () => rooms.order(id, "pause").catch((error) => area.refuse(asRefusal(error)));
    onPress("close-round", () => this.#close(), { too_early: t("No round is open.") });
    onPress("end-room", async () => (await showDialog("end-dialog")) && rooms.order(id, "end"));
    for (const link of document.querySelectorAll("a.to-projector"))
      link.setAttribute("href", `${roomPath(id)}/projector`);

    document.addEventListener("visibilitychange", () => document.hidden && this.#pauseIfAlone());
    addEventListener("pagehide", () => this.#pauseIfAlone());
  }

  /** @param {Room} room */
  show(room) {
    const { alone } = this.#area;
    const answering = room.stage === "open" || room.stage === "collecting";
    byId("controls").hidden = alone || room.status !== "playing";
    byId("pause").hidden = !this.#timedAlone;
    byId("answer-count").textContent = answering
      ? describeAnswerCount(room)
      : describePlayerCount(room.players);
    byId("hold").textContent = room.paused ? t("Resume") : t("Pause");
    byId("hold").classList.toggle("primary", room.paused);
    byId("close-round").classList.toggle("primary", room.stage === "collecting");
    byId("close-round").setAttribute("aria-disabled", `${!answering}`);
    byId("gathering").hidden = room.topping || room.status === "waiting";
    byId("paper").hidden = room.topping;
    this.slips.show(room);
  }

  get #timedAlone() {
    const { alone, room } = this.#area;
    return alone && room.status === "playing" && !room.paused && (room.seconds !== null || room.topping);
  }

  #pauseIfAlone() {
    if (this.#timedAlone) rooms.order(this.#area.room.id, "pause").catch(asRefusal);
  }

  async #close() {
    const { round } = this.#area.room;
    await this.slips.settled();
    const { room } = this.#area;
    if (room.round !== round || (room.stage !== "open" && room.stage !== "collecting")) return;
    const slipsLeft = this.slips.unsent || (room.stage === "collecting" && this.slips.missing);
    const early = room.stage === "open" && (room.seconds !== null || room.answered < room.players);
    byId("close-warning").textContent = slipsLeft
      ? t("Some slips have not been entered.")
      : `${describeAnswerCount(room)}.`;
    if ((slipsLeft || early) && !(await showDialog("close-dialog"))) return;
    await rooms.close(room.id, room.round);
  }
}
