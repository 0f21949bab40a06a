import { showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { accounts } from "../net/accounts.js";
import { currentPlayer } from "../panels/name.js";
import { displayName } from "../text/players.js";
import { t } from "../text/translate.js";

/**
 * Let the reader report one of these players to the operators.
 * @param {{ id: string, name: string }[]} players
 * @param {{ game?: string, onBlocked?: () => void }} where
 */
export function askForReport(players, { game, onBlocked }) {
  const options = players.map((player) => element("option", { value: player.id }, displayName(player)));
  byId("reported").replaceChildren(...options);
  onSubmit(
    "send-report",
    async ({ player, reason, block }) => {
      await currentPlayer();
      await accounts.report(player, game, reason);
      if (block) await accounts.setBlock(player, true).then(onBlocked);
      byId("report-reason", HTMLTextAreaElement).form?.reset();
      showSent(true);
    },
    {
      invalid_request: t("Say what is wrong, in plain text."),
      rate_limited: t("Too many reports have been sent. Try again later."),
    },
  );
  showDialog("report-dialog");
  showSent(false);
}

/** @param {boolean} sent */
function showSent(sent) {
  byId("report-fields").hidden = sent;
  byId("report-sent").hidden = !sent;
  byId(sent ? "report-sent" : byId("reported").childElementCount > 1 ? "reported" : "report-reason").focus();
}
