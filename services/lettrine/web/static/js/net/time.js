// The server's time, since a browser's own clock can be minutes out.

/** A `Date` header is cut to the second, and may be a little old. */
const ROUGHNESS_MS = 3000;

let leadMs = 0;

export function serverNow() {
  return Date.now() + leadMs;
}

/** @param {number} at the server's time, in an answer that has just come */
export function setServerTime(at) {
  leadMs = at - Date.now();
}

/**
 * An event cannot come from the future, so one that seems to shows that we are behind.
 * @param {number} at
 */
export function noteServerTime(at) {
  if (at > serverNow()) setServerTime(at);
}

/** For a countdown to a time that came without the server's own. */
export async function syncTime() {
  const answer = await fetch("/rules", { method: "HEAD", cache: "no-store" }).catch(() => null);
  const at = Date.parse(answer?.headers.get("Date") ?? "");
  if (Math.abs(at - serverNow()) > ROUGHNESS_MS) setServerTime(at);
}
