import { copyOnPress } from "../dom/copy_button.js";
import { byId, svgElement } from "../dom/elements.js";
import { isLocalHost } from "../net/local_address.js";
import { formatMoment, t } from "../text/translate.js";

/** @import { OneTimeLink } from "../net/accounts.js" */

copyOnPress(byId("copy"), byId("link", HTMLInputElement));

/**
 * Fill the macro `one_time_link`.
 * @param {OneTimeLink} made
 */
export function showOneTimeLink({ code, link, expires_at, qr }) {
  const { host, hostname, pathname } = new URL(link);
  const address = host + pathname;
  const isLocal = isLocalHost(hostname);
  // A phone that scanned a local address would look for the server on itself.
  const picture = qr && !isLocal ? [drawQrCode(qr)] : [];
  byId("qr").replaceChildren(...picture);
  byId("link-steps").textContent = picture.length
    ? t("Point the other device’s camera at this square. Or open {address} on it, and type this code:", {
        address,
      })
    : t("Open {address}, and type this code:", { address });
  byId("link-code").textContent = code;
  byId("link-expiry").textContent = t("It works once, and ends {when}.", { when: formatMoment(expires_at) });
  byId("link-is-local").hidden = !isLocal;
  byId("link", HTMLInputElement).value = link;
}

/** @param {string[]} rows in which `1` is dark */
function drawQrCode(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1h-${run.length}z`),
  );
  const box = {
    viewBox: `0 0 ${rows.length} ${rows.length}`,
    role: "img",
    "aria-label": t("The link’s QR code"),
  };
  return svgElement("svg", box, svgElement("path", { d: runs.join("") }));
}
