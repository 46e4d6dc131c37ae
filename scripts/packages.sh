# shellcheck shell=bash
# The Debian 12 packages that development needs, and their installation.

# shellcheck disable=SC2034  # The lists are for the script that sources this file.
declare -r \
  build_packages=(
    g++ cmake ninja-build ccache pkg-config sqlite3
    libsqlitecpp-dev libsqlite3-dev libboost-graph1.81-dev liblua5.4-dev libcli11-dev
    nlohmann-json3-dev libfmt-dev libxxhash-dev libutf8proc-dev libgtest-dev libgmock-dev
    libpugixml-dev zlib1g-dev libzstd-dev libssl-dev
    qt6-base-dev qt6-svg-dev qt6-qpa-plugins libgl-dev libqscintilla2-qt6-dev fonts-dejavu-core
  ) \
  test_packages=(
    gnugo graphviz locales openmpi-bin clang-16 git man-db desktop-file-utils dpkg-dev file chromium
    chromium-sandbox python3
  ) \
  debian_packages=(dpkg-dev file) \
  screenshot_packages=(xvfb xauth xdotool imagemagick) \
  sanitizer_packages=(clang-22 libclang-rt-22-dev) \
  format_packages=(clang-format-14 git) \
  lint_packages=(clang-22 clang-tidy-22 libclang-22-dev llvm-22-dev jq lua-check shellcheck
    eslint node-typescript)

is_installed() {
  dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    say "this is not Debian, so install your system's equivalents of: $*"
    return
  fi

  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  local by_hand="apt-get update && apt-get install ${missing[*]}"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  if ((EUID == 0)); then
    say "installing ${missing[*]}"
  elif command -v sudo >/dev/null; then
    say "installing, with sudo, ${missing[*]}"
    sudo true || fail "sudo refused. Run this as root, then try again: $by_hand"
    apt=(sudo "${apt[@]}")
  else
    fail "packages are missing, and there is neither root nor sudo to install them." \
      "Run this as root, then try again: $by_hand"
  fi

  # Package lists may be absent or stale. One unreachable source need not stop the installation.
  "${apt[@]}" update </dev/null >&2 || say "apt-get update failed; using the lists at hand"
  # Boost 1.81 displaces other versions' headers, and that is for the machine's owner to decide.
  "${apt[@]}" install --yes --no-install-recommends --no-remove "${missing[@]}" \
    </dev/null >/dev/null ||
    fail "the installation failed. It needs the sources bookworm and bookworm-security." \
      "To see why, run as root: $by_hand"
}
