# shellcheck shell=bash
# What the checks share: their build settings, the tools that they install, and Rust 1.85.
# Source this from the root of the checkout.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/steadystep
export PATH=$tools/bin:$PATH
mkdir -p "$tools"

# The checks need no debugger, and build each thing once.
export CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0

# The folder that every package here builds into, so that what they have in common is built once.
shared_target=${CARGO_TARGET_DIR:-$PWD/target}

fail() {
  echo "$*" >&2
  exit 1
}

# features FOLDER: a crate's features, one a line.
features() {
  sed -n '/^\[features\]/,/^$/{/^default /d;s/^\([a-z0-9]*\) = .*/\1/p}' "$1/Cargo.toml"
}

# optimised_cargo COMMAND...: compiles steadystep, with its tests, examples and scenes, as --release does.
# The test-only crates are taken from the debug build, where --release would build them all again.
optimised_cargo() {
  local setting config=()
  for setting in opt-level=3 debug-assertions=false overflow-checks=false; do
    config+=("--config=profile.dev.package."{steadystep,scenes}".$setting")
  done
  cargo "$1" "${config[@]}" "${@:2}"
}

# Checks run side by side, so each installer holds a lock, and then looks whether it has work to do.
wait_for_lock() {
  exec {lock}>"$tools/$1.lock"
  flock "$lock"
}

install_debian_packages() (
  wait_for_lock debian
  dpkg -s "$@" >/dev/null 2>&1 && return
  as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends "$@"
)

install_system_packages() {
  local packages=(
    chromium fonts-dejavu-core libgl1 libgl1-mesa-dri libglx-mesa0 libx11-xcb1 libxcursor1 libxi6
    libxkbcommon-x11-0 libxkbcommon0 libxrandr2 mesa-vulkan-drivers shellcheck xauth xdotool xvfb
  )
  command -v npm >/dev/null || packages+=(nodejs npm)
  install_debian_packages "${packages[@]}"
}

# install_crate PROGRAM CRATE VERSION [OPTION...]: neither Debian nor conda-forge has these programs.
install_crate() (
  wait_for_lock "$1"
  [[ $("$1" --version 2>/dev/null) == *" $3" ]] ||
    cargo install --debug "$2" --version "$3" --bin "$1" --root "$tools" "${@:4}"
)

install_public_api() {
  install_crate cargo-public-api cargo-public-api 0.52.0 --locked
}

install_wasm_bindgen() {
  install_crate wasm-bindgen wasm-bindgen-cli \
    "$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' examples/integrations/browser/Cargo.toml)"
}

oldest_rust=1.85.1
oldest_target=$shared_target/oldest
cross_targets=(wasm32-unknown-unknown x86_64-pc-windows-msvc aarch64-apple-darwin aarch64-unknown-linux-gnu)

install_oldest_rust() (
  wait_for_lock rust
  if ! command -v micromamba >/dev/null; then
    rustup toolchain install $oldest_rust --profile minimal -c rust-src,clippy "${cross_targets[@]/#/--target=}"
    return
  fi
  for target in "${cross_targets[@]}"; do
    [ -d "$tools/rust-$oldest_rust/lib/rustlib/$target" ] && continue
    packages=(rust rust-src "${cross_targets[@]/#/rust-std-}")
    micromamba create -y -q -p "$tools/rust-$oldest_rust" -c conda-forge "${packages[@]/%/=$oldest_rust}"
  done
)

# oldest PROGRAM...: runs cargo or rustc from Rust 1.85, which also has the other targets.
oldest() {
  if [ -x "$tools/rust-$oldest_rust/bin/cargo" ]; then
    PATH=$tools/rust-$oldest_rust/bin:$PATH "$@"
  else
    RUSTUP_TOOLCHAIN=$oldest_rust "$@"
  fi
}

oldest_cargo() {
  CARGO_TARGET_DIR=$oldest_target oldest cargo "$@"
}

# For -Zbuild-std. It has its own folder, as build scripts run again whenever RUSTC_BOOTSTRAP changes.
oldest_unstable_cargo() {
  RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$oldest_target-unstable oldest cargo "$@"
}
