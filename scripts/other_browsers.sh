#!/bin/sh
# Makes sure that the machine has Firefox, WebKit's driver and a virtual screen.
if { command -v firefox-esr || command -v firefox; } >/dev/null &&
    command -v WebKitWebDriver >/dev/null && command -v xvfb-run >/dev/null; then
    exit 0
fi
packages="firefox-esr webkit2gtk-driver xvfb xauth fonts-dejavu-core fonts-liberation"
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq &&
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages && exit 0
fi
echo "These tests need Firefox, WebKitWebDriver and xvfb-run. On Debian: sudo apt-get install $packages" >&2
exit 1
