# What scripts/test and scripts/test-release share: timed stages, and the `suite` profile.
# shellcheck shell=bash

# scripts/dist builds its tool with this profile, and the JavaScript tests run this program.
export HOST_PROFILE=suite
export ARMSPAN=${CARGO_TARGET_DIR:-$PWD/target}/suite/armspan

scratch=$(mktemp -d)
behind=
touch "$scratch/times"

end() {
  [ -z "$behind" ] || kill -- "-$behind" 2>/dev/null || true
  printf '\n'
  cat "$scratch/times"
  printf '%-24s %d s in all\n' total "$SECONDS"
  rm -r "$scratch"
}
trap end EXIT

# stage NAME COMMAND...: runs the command, and notes its time.
stage() (
  printf '\n== %s\n' "$1"
  TIMEFORMAT="$(printf '%-24s' "$1") %0R s; processor %0U s user, %0S s system"
  { time "${@:2}" 2>&3; } 3>&2 2>"$scratch/$1"
  tee -a "$scratch/times" <"$scratch/$1"
)

# Starts a stage in the background, in a process group that `end` can stop.
start_stage() {
  set -m
  stage "$@" >"$scratch/log" 2>&1 </dev/null &
  behind=$!
  set +m
}

# Waits for that stage, and shows its output.
finish_stage() {
  local status=0
  printf '\n== waiting for the other stage\n'
  wait "$behind" || status=$?
  behind=
  cat "$scratch/log"
  return $status
}

node_test() { node --test --test-concurrency=2 --test-reporter=spec "$@"; }
