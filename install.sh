#!/bin/sh
# Installs the bookmark-research executable for this machine, after checking its SHA-256.
#
#   BOOKMARK_RESEARCH_RELEASE_URL  where a release's files are (a published copy knows its own)
#   BOOKMARK_RESEARCH_INSTALL_DIR  where to put it; ~/.local/bin by default
set -eu

# The release workflow fills this in.
published_at=""

fail() {
  printf 'install.sh: %s\n' "$1" >&2
  exit 1
}

target() {
  case "$(uname -m)" in
    x86_64 | amd64) processor=x86_64 ;;
    aarch64 | arm64) processor=aarch64 ;;
    *) fail "there is no executable for $(uname -m)." ;;
  esac
  case "$(uname -s)" in
    Linux) echo "$processor-unknown-linux-gnu" ;;
    Darwin) echo "$processor-apple-darwin" ;;
    *) fail "this script is for Linux and macOS. On Windows, download the release's .exe." ;;
  esac
}

download() {
  if command -v curl >/dev/null; then
    curl --fail --silent --show-error --location --proto-redir =https --output "$2" "$1"
  elif command -v wget >/dev/null; then
    wget --quiet --output-document "$2" "$1"
  else
    fail "it needs curl or wget."
  fi || fail "could not download $1."
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1
}

# The short name and the man page are conveniences, so neither can fail the installation.
add_extras() {
  if [ ! -e "$1/bmr" ] && [ ! -L "$1/bmr" ]; then ln -s bookmark-research "$1/bmr" || true; fi
  [ "$(readlink "$1/bmr")" = bookmark-research ] || echo "$1/bmr is another program, and stays."
  # For a folder named bin on PATH, man looks in share/man beside it.
  [ "$(basename "$1")" = bin ] || return 0
  pages="$(dirname "$1")/share/man/man1"
  { mkdir -p "$pages" && "$1/bookmark-research" man >"$pages/bookmark-research.1"; } || return 0
  [ -e "$pages/bmr.1" ] || ln -s bookmark-research.1 "$pages/bmr.1" || true
}

# All of it is in a function, so that a download of this script that is cut short runs nothing.
main() {
  release="${BOOKMARK_RESEARCH_RELEASE_URL:-$published_at}"
  [ -n "$release" ] || fail "set BOOKMARK_RESEARCH_RELEASE_URL to the address of a release's files."
  folder="${BOOKMARK_RESEARCH_INSTALL_DIR:-$HOME/.local/bin}"
  asset="bookmark-research-$(target)"

  # Beside its final place, so that the last step is an atomic rename.
  mkdir -p "$folder"
  scratch="$(mktemp -d "$folder/.bookmark-research.XXXXXX")"
  trap 'rm -rf "$scratch"' EXIT
  trap 'exit 130' INT TERM HUP

  download "${release%/}/SHA256SUMS" "$scratch/sums"
  expected="$(awk -v asset="$asset" '$2 == asset { print $1 }' "$scratch/sums")"
  [ -n "$expected" ] || fail "SHA256SUMS does not list $asset. Nothing was installed."
  download "${release%/}/$asset" "$scratch/program"
  [ "$(sha256 "$scratch/program")" = "$expected" ] ||
    fail "$asset does not match its checksum. Nothing was installed."

  chmod 755 "$scratch/program"
  version="$("$scratch/program" --version)" ||
    fail "$asset does not run on this system. Nothing was installed."
  mv -f "$scratch/program" "$folder/bookmark-research"

  printf 'Installed %s in %s\n' "$version" "$folder"
  add_extras "$folder"
  case ":$PATH:" in
    *":$folder:"*) ;;
    *) echo "That folder is not on your PATH yet." ;;
  esac
  echo "Next: 'bookmark-research install' adds it to your agents, and 'update' renews them."
}

main
