#!/usr/bin/env bash
# Builds and runs the bundles on the judges' compilers, CPUs and systems.
# It also checks that the tool compiles for Windows and macOS.
# It needs x86-64 Debian with micromamba or rustup, and installs the rest.
set -euo pipefail
cd "$(dirname "$0")/.."

cache=${XDG_CACHE_HOME:-$HOME/.cache}/textcore
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export WINEPREFIX=$cache/wine WINEDEBUG=-all

install_packages() {
    if ! dpkg -s "$@" &>/dev/null; then
        local root=()
        ((EUID == 0)) || root=(sudo)
        "${root[@]}" apt-get update -qq
        "${root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "$@" >/dev/null
    fi
}

# toolchain VERSION [TARGET]...: installs that compiler, and prints its path.
toolchain() {
    local version=$1 prefix=$cache/rust-$1 targets=("${@:2}")
    if ! command -v micromamba >/dev/null; then
        rustup toolchain install "$version" --profile minimal "${targets[@]/#/--target=}" >&2
        rustup which --toolchain "$version" rustc
        return
    fi
    local packages=(rust "${targets[@]/#/rust-std-}")
    packages=("${packages[@]/%/=$version}")
    if [[ ! -f $prefix/packages || $(<"$prefix/packages") != "${packages[*]}" ]]; then
        rm -rf "$prefix"
        micromamba create -qy -p "$prefix" -c conda-forge "${packages[@]}" >&2 || return
        echo "${packages[*]}" >"$prefix/packages"
    fi
    echo "$prefix/bin/rustc"
}

# build RUSTC [FLAG]...: compiles each bundle alone, with warnings as errors.
build() {
    rm -rf "${work:?}/bin"
    for solver in "${solvers[@]}"; do
        "$@" -O -D warnings --out-dir "$work/bin" "$work/$solver.rs"
    done
}

# check TITLE CASES [RUNNER]...: runs what was built on every input under the folder CASES.
check() {
    local title=$1 cases=$2 count=0
    shift 2
    for solver in "${solvers[@]}"; do
        for input in "$cases/$solver"/*.in; do
            if ! "$@" "$work/bin/$solver"* <"$input" >"$work/out" 2>"$work/err" ||
                ! cmp "$work/out" "${input%.in}.ans"; then
                cat "$work/err" >&2
                echo "error: $title: $solver fails on $(basename "$input")" >&2
                exit 1
            fi
            count=$((count + 1))
        done
    done
    echo "ok: $title, $count cases"
}

install_packages qemu-user valgrind gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
    rustc libstd-rust-dev-windows gcc-mingw-w64-x86-64-posix wine wine64
oldest=$(toolchain 1.56.0)
desktops=(x86_64-pc-windows-msvc x86_64-apple-darwin)
cross=$(toolchain 1.89.0 aarch64-unknown-linux-gnu "${desktops[@]}")

RUSTC=$cross RUSTFLAGS=-Dwarnings cargo check --quiet --workspace --exclude bench --all-targets \
    --target-dir target/cross "${desktops[@]/#/--target=}"
echo "ok: the tool and the tests compile for ${desktops[*]}"

solvers=(emoticons sunnlenska bogart)
for solver in "${solvers[@]}"; do
    cargo judge bundle "$solver" -o "$work/$solver.rs" >/dev/null
done

# The samples and the benchmarks' inputs of 10^6 bytes, as they are and with CRLF.
cp -r samples "$work/cases"
cargo run --quiet --release --package bench --bin cases -- "$work/cases"
rm "$work"/cases/*/tenfold.*

# A solver that mixes the macros with `println!` and `exit`.
mkdir "$work/workspace" "$work/cases/mixed"
printf '[workspace]\n' >"$work/workspace/Cargo.toml"
manifest=(--manifest-path "$work/workspace/Cargo.toml")
cargo judge new mixed --judge spoj "${manifest[@]}" >/dev/null
cp scripts/tests/programs/mixed.rs "$work/workspace/mixed/src/main.rs"
cargo judge bundle mixed --no-samples "${manifest[@]}" -o "$work/mixed.rs" &>/dev/null
echo "1 5 a 2 7 8 true" >"$work/cases/mixed/1.in"
printf '4 97 7 8\n1 2 3\ntrue 127.0.0.1\nlast' >"$work/cases/mixed/1.ans"
solvers+=(mixed)

cp -r "$work/cases" "$work/crlf"
for input in "$work"/crlf/*/*.in; do
    LC_ALL=C sed -i 's/\r\?$/\r/' "$input"
done

for edition in 2015 2018 2021; do
    # All of the library, since a bundle holds only what its solver uses.
    "$oldest" --edition $edition --crate-type lib -D warnings --out-dir "$work" \
        crates/textcore/src/lib.rs
    build "$oldest" --edition $edition
    check "rustc 1.56, edition $edition" "$work/cases"
done
for edition in 2015 2018 2021 2024; do
    build rustc --edition $edition
    check "stable rustc, edition $edition" "$work/cases"
done
check "valgrind" "$work/cases" valgrind --quiet --error-exitcode=9
check "x86-64 without AVX" "$work/cases" qemu-x86_64 -cpu qemu64

build "$oldest"
check "x86-64 with AVX but no AVX2" "$work/cases" qemu-x86_64 -cpu SandyBridge

build "$cross" --edition 2021 --target aarch64-unknown-linux-gnu -C linker=aarch64-linux-gnu-gcc
check "64-bit Arm" "$work/cases" qemu-aarch64 -L /usr/aarch64-linux-gnu

build /usr/bin/rustc --edition 2021 --cfg ONLINE_JUDGE --target x86_64-pc-windows-gnu
mkdir -p "$WINEPREFIX"
# Without a server that stays, wine would start afresh for each case.
wineserver --persistent=10 || true
wineboot --init &>/dev/null
check "Windows, with CRLF" "$work/crlf" wine
# Without a bundle, as under `cargo run`, the same solver does not buffer.
windows=(/usr/bin/rustc --edition 2021 --target x86_64-pc-windows-gnu --out-dir "$work")
"${windows[@]}" --crate-type lib --crate-name textcore crates/textcore/src/lib.rs
"${windows[@]}" --extern textcore="$work/libtextcore.rlib" scripts/tests/programs/mixed.rs
wine "$work/mixed.exe" <"$work/crlf/mixed/1.in" | cmp - "$work/crlf/mixed/1.ans"
echo "ok: Windows, without a bundle"
through_pipes() { cat | wine "$@" | cat; }
check "Windows, through pipes" "$work/crlf" through_pipes
