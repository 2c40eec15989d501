#!/usr/bin/env bash
# Installs the tool from git, as the README says. Then it holds that a workspace outlasts cargo's
# cleaning and a move to another machine. Each cargo home is a private one.
set -euo pipefail
cd "$(dirname "$0")/.."

usual_home=${CARGO_HOME:-$HOME/.cargo}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Cargo installs only what is committed, so the files as they are now get a repository of their own.
repository=$work/repository
git init --quiet "$repository"
git --git-dir "$repository/.git" --work-tree . add --all
git -C "$repository" -c user.name=test -c user.email= commit --quiet --no-gpg-sign --message test

# use_home NAME: goes on with an empty cargo home, which shares only the settings and the downloads.
use_home() {
    export CARGO_HOME=$work/$1
    mkdir "$CARGO_HOME"
    for shared in config.toml config registry; do
        if [[ -e $usual_home/$shared ]]; then ln -s "$usual_home/$shared" "$CARGO_HOME/"; fi
    done
}

# solves SOLVER: the template counts the vertices and the edges of a tree.
solves() {
    [[ $(echo 2 1 2 | "$judge" run "$1") == "2 1" ]]
}

use_home first
# Git takes the address for the folder, with or without the token.
export GIT_CONFIG_GLOBAL=$work/gitconfig CARGO_NET_GIT_FETCH_WITH_CLI=true
for user in "" me:TOKEN@; do
    git config --global --add "url.file://$repository.insteadOf" "https://${user}git.invalid/textcore"
done
cargo install --quiet --debug --locked --git https://me:TOKEN@git.invalid/textcore judge
judge=$CARGO_HOME/bin/judge

mkdir "$work/new" && cd "$work/new"
"$judge" new a
grep "^textcore = { git = \"https://git.invalid/textcore\", rev = \"$(git -C "$repository" rev-parse HEAD)\" }" Cargo.toml
if grep -r TOKEN .; then exit 1; fi

rm -rf "$CARGO_HOME/git/checkouts"
solves a
"$judge" new b
solves b

use_home second
rm -rf target
solves b
echo "ok: an installed tool's workspaces last"
