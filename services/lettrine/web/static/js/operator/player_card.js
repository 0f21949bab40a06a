// One player, with all that an operator can do to them.

import { announce } from "../dom/announce.js";
import { byId } from "../dom/elements.js";
import { keepingFocus } from "../dom/patch.js";
import { playerPath } from "../net/api.js";
import { operator } from "../net/operator.js";
import { bidiIsolate, t, tn } from "../text/translate.js";
import { askThenAct, handOver } from "./asking.js";
import { addressOf, button, joined, link } from "./parts.js";
import { describePlayer, isMuted, markedName } from "./players.js";

/** @import { ModeratedPlayer } from "../net/operator.js" */
/** @import { Question } from "./asking.js" */

/**
 * @param {ModeratedPlayer} player
 * @param {() => Promise<void>} [showRecord] for a view that lists what was done to them
 */
export function showPlayerCard(player, showRecord) {
  /**
   * @param {string} act
   * @param {Question} question
   */
  const carryOut = async (act, question) => {
    if (act === "sign-in-link") {
      const made = await askThenAct(question, ({ note }) => operator.giveLink(player.id, note));
      if (made)
        handOver(
          made.answer,
          t("This link signs in whoever has it as {name}.", { name: bidiIsolate(player.name) }),
        );
    } else {
      const done = await askThenAct(question, ({ note, name, choice }) =>
        operator.moderate(player.id, act, { note, name, hours: choice && Number(choice) }),
      );
      if (!done) return;
      keepingFocus(() => showPlayerCard(done.answer, showRecord));
      announce(t("It is done."));
    }
    await showRecord?.();
  };
  const buttons = Object.entries(player.operator ? {} : questionsAbout(player)).map(([act, question]) =>
    button(question.action, () => carryOut(act, question), {
      id: act,
      class: act === "ban" ? "button loss" : "button",
    }),
  );
  byId("player-name").replaceChildren(...markedName(player));
  byId("player-facts").textContent = joined(
    describePlayer(player),
    player.operator && t("Only the command line can act on an operator."),
  );
  byId("player-acts").replaceChildren(...buttons);
  byId("player-links").replaceChildren(
    link(playerPath(player.id), t("Profile and games")),
    ...(showRecord ? [] : [link(addressOf("player", player.id), t("Earlier reports and acts"))]),
  );
}

/**
 * @param {ModeratedPlayer} player
 * @returns {Record<string, Question>} by act, for those that apply
 */
function questionsAbout(player) {
  const name = bidiIsolate(player.name);
  /** @type {Record<string, Question>} */
  const questions = {
    rename: {
      title: t("Rename {name}?", { name }),
      consequence: t(
        "The new name shows in all their games, and they cannot change it. An account needs it to sign in, so tell them.",
      ),
      action: t("Rename"),
      needsName: true,
      reasons: { invalid_request: t("That name cannot be used. Choose another.") },
    },
    mute: {
      title: t("Mute {name}?", { name }),
      consequence: t("They can still play, but cannot chat or propose words."),
      action: t("Mute them"),
      harsh: true,
      choice: { label: t("For how long"), options: muteSpans() },
    },
    unmute: {
      title: t("Unmute {name}?", { name }),
      consequence: t("They can chat again at once."),
      action: t("Lift the mute"),
    },
    unrate: {
      title: t("Take {name} out of the ratings?", { name }),
      consequence: t(
        "Everybody’s rating is worked out again without this player’s games, past and to come. You can undo it.",
      ),
      action: t("Take out of the ratings"),
      harsh: true,
    },
    rerate: {
      title: t("Put {name} back in the ratings?", { name }),
      consequence: t("Everybody’s rating is worked out again with this player’s games."),
      action: t("Put back in the ratings"),
    },
    "sign-in-link": {
      title: t("Make a sign-in link for {name}?", { name }),
      consequence: t(
        "It is for a lost password or a lost device. Whoever has it becomes this player, so make sure who is asking.",
      ),
      action: t("Make a sign-in link"),
    },
    ban: {
      title: t("Ban {name}?", { name }),
      consequence: t(
        "They are signed out, and lose their games under way. Their name and their chat are hidden everywhere.",
      ),
      action: t("Ban"),
      harsh: true,
    },
    unban: {
      title: t("Unban {name}?", { name }),
      consequence: t(
        "Their name and their chat show again, and they can come back. The games that they lost stay lost.",
      ),
      action: t("Lift the ban"),
    },
  };
  const idle = [
    isMuted(player) ? "mute" : "unmute",
    player.unrated ? "unrate" : "rerate",
    ...(player.banned ? ["ban", "sign-in-link"] : ["unban"]),
  ];
  return Object.fromEntries(Object.entries(questions).filter(([act]) => !idle.includes(act)));
}

/** @returns {[string, string][]} by hours */
function muteSpans() {
  return [1, 7, 30, 365].map((days) => [`${24 * days}`, tn("{n} day", "{n} days", days)]);
}
