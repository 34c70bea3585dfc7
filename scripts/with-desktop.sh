#!/bin/sh
# Runs a command with a virtual display and an unlocked, throwaway keyring.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
XDG_DATA_HOME=$scratch XDG_RUNTIME_DIR=$scratch dbus-run-session -- sh -c '
  printf test | gnome-keyring-daemon --unlock --components=secrets >/dev/null
  exec xvfb-run -a -s "-screen 0 1600x1000x24" "$@"' sh "$@"
