# shellcheck shell=bash
# Installs what the checks need, unless it is already there, and says how to reach Rust 1.85.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/steadystep
oldest_rust=1.85.1
cross_targets=(wasm32-unknown-unknown x86_64-pc-windows-msvc aarch64-apple-darwin)
export PATH=$tools/bin:$PATH

install_system_packages() {
  local as_root=() packages=(
    chromium fonts-dejavu-core libgl1 libgl1-mesa-dri libglx-mesa0 libx11-xcb1 libxcursor1 libxi6
    libxkbcommon-x11-0 libxkbcommon0 libxrandr2 mesa-vulkan-drivers shellcheck xauth xdotool xvfb
  )
  command -v npm >/dev/null || packages+=(nodejs npm)
  dpkg -s "${packages[@]}" >/dev/null 2>&1 && return
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
}

install_oldest_rust() {
  if [ -x "$tools/rust-$oldest_rust/bin/cargo" ]; then
    return
  elif command -v micromamba >/dev/null; then
    local packages=(rust rust-src "${cross_targets[@]/#/rust-std-}")
    micromamba create -y -q -p "$tools/rust-$oldest_rust" -c conda-forge "${packages[@]/%/=$oldest_rust}"
  else
    rustup toolchain install $oldest_rust --profile minimal -c rust-src,clippy "${cross_targets[@]/#/--target=}"
  fi
}

install_wasm_bindgen() {
  local version
  version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' examples/integrations/browser/Cargo.toml)
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
    cargo install --debug wasm-bindgen-cli --version "$version" --bin wasm-bindgen --root "$tools"
}

# Cargo from Rust 1.85, which also has the other targets. It builds into a folder of its own.
oldest_target=$PWD/target/oldest
oldest_cargo() {
  if [ -x "$tools/rust-$oldest_rust/bin/cargo" ]; then
    PATH=$tools/rust-$oldest_rust/bin:$PATH CARGO_TARGET_DIR=$oldest_target cargo "$@"
  else
    CARGO_TARGET_DIR=$oldest_target cargo "+$oldest_rust" "$@"
  fi
}

install_public_api() {
  command -v cargo-public-api >/dev/null ||
    cargo install --debug --locked cargo-public-api --version 0.52.0 --root "$tools"
}

# features [FOLDER]: a crate's features, one a line.
features() {
  sed -n '/^\[features\]/,/^$/s/^\([a-z0-9]*\) = .*/\1/p' "${1:-.}/Cargo.toml" | grep -v default
}

fail() {
  echo "$*" >&2
  exit 1
}
