#!/bin/sh
# Under sudo it runs as the service does, with the service's data and settings.
set -eu
program=/opt/boardside/current/venv/bin/boardside
[ "$(id -u)" = 0 ] || exec "$program" "$@"
export HOME=/var/lib/boardside XDG_DATA_HOME=/var/lib BOARDSIDE_SETTINGS=/etc/boardside/settings.toml
export XDG_CACHE_HOME=/var/cache NUMBA_CACHE_DIR=/var/cache/boardside/numba
# lgpio makes a pipe in the working directory.
[ "${1:-}" != doctor ] || cd /tmp
exec setpriv --reuid=boardside --regid=boardside --init-groups --no-new-privs "$program" "$@"
