/**
 * Keep the screen on while `wanted` says so, since a player may think for minutes without touching it.
 * Browsers allow it only over HTTPS, and take it back whenever the page is hidden.
 * @param {() => boolean} wanted
 * @returns {() => void} to call when `wanted` may give another answer
 */
export function keepScreenOn(wanted) {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;
  const refresh = () => {
    if (wanted() && !document.hidden) lock ??= navigator.wakeLock?.request().catch(() => null);
    else {
      lock?.then((held) => held?.release());
      lock = undefined;
    }
  };
  document.addEventListener("visibilitychange", refresh);
  return refresh;
}
