#!/usr/bin/env bash
# Names the binary that this copy of the Action builds (identify), or builds it (build).
set -euo pipefail
cd "$GITHUB_ACTION_PATH"

identify() {
  # hashFiles() cannot see an action's own folder, and a branch or tag can move.
  local files digest
  files=$(find . \( -name .git -o -name testdata -o -path ./docs -o -path ./tools \) -prune -o -type f -print | LC_ALL=C sort)
  digest=$({
    echo "$files"
    tr '\n' '\0' <<<"$files" | xargs -0 cat
  } | git hash-object --stdin)
  local suffix=
  [[ $RUNNER_OS != Windows ]] || suffix=.exe
  echo "key=daemonlint-$RUNNER_OS-$RUNNER_ARCH-$digest"
  echo "binary=$RUNNER_TEMP/daemonlint/daemonlint$suffix"
  # The newest patch of the release that go.mod asks for.
  sed -n 's/^go \([0-9]*\.[0-9]*\).*/go=\1.x/p' go.mod
}

case $1 in
  identify) identify >>"$GITHUB_OUTPUT" ;;
  # The job may have set these for a build of its own.
  build) env -u GOOS -u GOARCH -u GOFLAGS GOWORK=off CGO_ENABLED=0 go build -trimpath -buildvcs=false -ldflags '-s -w' -o "$DAEMONLINT" ./cmd/daemonlint ;;
esac
