/**
 * Whether a link to this host works only on the computer that runs the server.
 * @param {string} hostname
 */
export function isLocalHost(hostname) {
  return /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}
