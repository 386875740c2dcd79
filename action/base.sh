# shellcheck shell=bash
# Finds the commit to compare with, and fetches what a shallow clone lacks of it.
# Each function prints a commit, or fails.

event() { jq -r "$1 // empty" "$GITHUB_EVENT_PATH" | tr -d '\r'; }

is_shallow() { [[ $(git rev-parse --is-shallow-repository) == true ]]; }

commit_of() { git rev-parse --quiet --verify --end-of-options "$1^{commit}"; }

# fetch DEPTH REVISION: a depth would cut the history of a full clone short.
fetch() {
  local options=(--quiet --no-tags --no-recurse-submodules)
  if is_shallow; then options+=("--depth=$1"); fi
  GIT_TERMINAL_PROMPT=0 git fetch "${options[@]}" -- origin "$2" >&2
}

# fork_point REVISION: where HEAD left a branch, tag or commit of the remote.
fork_point() {
  local head depth
  head=$(commit_of HEAD) || return
  # The last depth is git's own word for all of history.
  for depth in 50 1000 2147483647; do
    # A commit that the job made itself is not on the remote.
    if is_shallow; then fetch "$depth" "$head" || true; fi
    fetch "$depth" "$1" || return
    if git merge-base FETCH_HEAD HEAD; then return; fi
    is_shallow || break
  done
  return 1
}

# compare_with REVISION [ON_REMOTE] needs no network where the clone has all that it takes.
compare_with() {
  local known
  if known=$(commit_of "$1"); then
    if git merge-base --is-ancestor "$known" HEAD; then
      echo "$known"
      return
    fi
    if ! is_shallow; then
      git merge-base "$known" HEAD
      return
    fi
  fi
  fork_point "${2:-$1}"
}

branch_base() { compare_with "refs/remotes/origin/$1" "refs/heads/$1"; }

# The event's base.sha can be stale. The merge commit that GitHub made knows what it merged into.
pull_request_base() {
  local parents head
  head=$(commit_of HEAD) || return
  parents=$(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p')
  if [[ $parents == *$'\n'"$(event .pull_request.head.sha)" && $head == "$GITHUB_SHA" ]]; then
    commit_of HEAD^1 || { fetch 2 "$head" && commit_of HEAD^1; }
  else
    branch_base "$(event .pull_request.base.ref)"
  fi
}

# A new branch has no commit before it, and a forced push may have left that one unreachable.
follows_a_commit() { [[ $(event .before) =~ [1-9a-f] ]]; }

push_base() { follows_a_commit && compare_with "$(event .before)"; }

default_branch_base() {
  local branch
  branch=$(event .repository.default_branch)
  [[ -n $branch && ${GITHUB_REF:-} != "refs/heads/$branch" ]] && branch_base "$branch"
}

# find_base prints nothing where there is nothing to compare with, and fails where there should be.
find_base() {
  case ${INPUT_BASE:-} in
    none) return ;;
    "") ;;
    *)
      compare_with "$INPUT_BASE" "${INPUT_BASE#origin/}"
      return
      ;;
  esac
  case $GITHUB_EVENT_NAME in
    pull_request*) pull_request_base ;;
    merge_group) compare_with "$(event .merge_group.base_sha)" ;;
    push) push_base || default_branch_base || true ;;
    *) default_branch_base || true ;;
  esac
}
