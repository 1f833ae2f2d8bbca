#!/bin/sh
# Installs what the e2e tests and benchmarks need, on Debian or Ubuntu. Run it as root.
set -eu

# Node.js from elsewhere will do, and may conflict with the distribution's.
nodejs=
command -v npm >/dev/null || nodejs="nodejs npm"
# So will browsers, which Ubuntu does not package.
browsers=
command -v chromium >/dev/null || browsers=chromium
command -v firefox-esr >/dev/null || command -v firefox >/dev/null || browsers="$browsers firefox-esr"

apt-get update -q
# shellcheck disable=SC2086 # a list of packages
DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends \
  git unzip util-linux desktop-file-utils \
  iproute2 nftables mosquitto coturn miniupnpd-nftables $nodejs \
  pulseaudio pulseaudio-utils sox lame \
  pipewire pipewire-pulse wireplumber dbus-daemon \
  wine wine64 gcc-mingw-w64-x86-64-win32 qemu-user-static libc6-arm64-cross \
  glslang-tools clang openssl osslsigncode \
  $browsers webkit2gtk-driver \
  xvfb openbox xauth xdotool xclip zbar-tools libgl1 libgles2 libegl1 libegl-mesa0 libgl1-mesa-dri \
  libx11-6 libxcursor1 libxext6 libxi6 libxinerama1 libxrandr2 libxrender1

cd "$(dirname "$0")/network/nostr"
npm install --ignore-scripts --no-audit --no-fund
