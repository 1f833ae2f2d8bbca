#!/bin/sh
# Installs what the network and sound tests need, on Debian or Ubuntu. Run it as root.
set -eu

missing=
need() { command -v "$1" >/dev/null || missing="$missing $2"; }
need ip iproute2
need nft nftables
need mosquitto mosquitto
need turnserver coturn
need pulseaudio pulseaudio
need pactl pulseaudio-utils
need sox sox
need node nodejs
need npm npm
if [ -n "$missing" ]; then
  apt-get update -q
  # shellcheck disable=SC2086 # a list of packages
  DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends $missing
fi

cd "$(dirname "$0")/network/nostr"
npm install --ignore-scripts --no-audit --no-fund
