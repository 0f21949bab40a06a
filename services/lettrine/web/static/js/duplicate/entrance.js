import { announce } from "../dom/announce.js";
import { copy } from "../dom/clipboard.js";
import { byId } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { orNothing } from "../net/api.js";
import { clubPath, clubs } from "../net/clubs.js";
import { isLocalHost } from "../net/local_address.js";
import { roomFile, roomPath } from "../net/rooms.js";
import { describeRoomTerms, roomTitle } from "../text/room_terms.js";
import { formatMoment, t } from "../text/translate.js";
import { joinRoom } from "./joining.js";

/** @import { RoomFeed } from "../net/room_feed.js" */
/** @import { NameField } from "../panels/name.js" */
/** @import { Room } from "./room.js" */

/** The card over the board: joining a room, and its link and QR code. After the start it can be put away. */
export class Entrance {
  /** @type {"join" | "share" | null} why the card is up, once the room has started */
  #wanted;
  #room;
  #organises = false;

  /**
   * @param {Room} room
   * @param {NameField} name
   * @param {RoomFeed} feed
   */
  constructor(room, name, feed) {
    this.#room = room;
    // Somebody who scans the code after the start has come to play.
    this.#wanted =
      room.status === "playing" && canJoin(room) && room.organiser !== name.me?.id ? "join" : null;
    onSubmit(
      "take-seat",
      async (fields) => {
        await name.signIn(fields.name);
        // The socket must be the new player's before it can bring their results or take their answers.
        feed.socket.connect();
        const { players } = await joinRoom(this.#room);
        this.#wanted = null;
        feed.amend({ joined: true, players });
        if (this.#room.status === "waiting") byId("entrance-title").focus();
        announce(t("You have joined."));
      },
      { game_full: t("This room is full. You can still watch.") },
    );
    byId("join-late").onclick = () => this.#want("join", "name");
    byId("invite").onclick = () => this.#want("share", "copy");
    byId("put-away").onclick = () => this.#want(null, this.#wanted === "join" ? "join-late" : "invite");

    const link = byId("link", HTMLInputElement);
    link.value = location.origin + roomPath(room.id);
    link.addEventListener("focus", () => link.select());
    byId("copy").onclick = async () => {
      if (!(await copy(link))) return;
      byId("copy").textContent = t("Link copied");
      announce(t("Link copied"));
    };
    byId("local-address").hidden = !isLocalHost(location.hostname);
    byId("entrance-terms").textContent = describeRoomTerms(room);
    byId("entrance-club").hidden = !room.club;
    if (room.club) showClub(room.club);
    if (room.starts_at && room.status === "waiting")
      byId("announced-start").textContent = `${t("Starts {when}", { when: formatMoment(room.starts_at) })} ·`;
  }

  /**
   * @param {Room} room
   * @param {boolean} organises
   */
  show(room, organises) {
    const waiting = room.status === "waiting";
    const sharing = waiting || this.#wanted === "share";
    this.#room = room;
    this.#organises = organises;
    byId("entrance").hidden = !waiting && (!this.#wanted || room.status === "finished");
    byId("entrance-title").textContent = this.#title();
    byId("join").hidden = !canJoin(room);
    byId("take-seat").textContent = organises ? t("Play too") : t("Join the game");
    byId("take-seat").classList.toggle("primary", !organises);
    byId("join-late").hidden = !canJoin(room) || organises;
    byId("entrance").dataset.organises = `${organises}`;
    byId("share").hidden = !sharing;
    byId("starting").hidden = !waiting || !organises;
    byId("put-away").hidden = waiting;
    byId("put-away").textContent = sharing ? t("Close") : t("Just watch");
    if (sharing) byId("qr", HTMLImageElement).src ||= roomFile(room.id, "qr.svg");
  }

  #title() {
    const room = this.#room;
    if (this.#wanted === "join") return t("The game has begun. Join in?");
    if (this.#organises) return t("Invite the players");
    return room.joined ? t("You are in. The organiser will start the game.") : roomTitle(room);
  }

  /**
   * @param {"join" | "share" | null} wanted
   * @param {string} focused the id of what gets the focus
   */
  #want(wanted, focused) {
    this.#wanted = wanted;
    this.show(this.#room, this.#organises);
    byId(focused).focus();
  }
}

/** @param {string} id */
async function showClub(id) {
  byId("to-club", HTMLAnchorElement).href = clubPath(id);
  const club = await clubs.view(id).catch(orNothing);
  byId("for-members").hidden = !club?.private;
}

/** @param {Room} room */
function canJoin({ joined, status, topping, day, players }) {
  return !joined && status !== "finished" && !day && !(topping && players > 0);
}
