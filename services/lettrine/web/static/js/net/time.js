// The server's time, since a browser's own clock can be minutes out.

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
