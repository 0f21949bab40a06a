#!/bin/sh
# Makes sure that the browser tests have a Chromium: the machine's, Debian's or Playwright's.
for name in "${LETTRINE_TEST_CHROMIUM:-}" chromium chromium-browser google-chrome; do
    command -v "$name" >/dev/null && exit 0
done
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        chromium chromium-headless-shell fonts-dejavu-core fonts-liberation && exit 0
fi
.venv/bin/playwright install chromium || echo "No Chromium could be installed, so the browser tests cannot run." >&2
