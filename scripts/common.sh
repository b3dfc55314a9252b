# shellcheck shell=bash
# Sourced by the scripts beside it: installs what is missing, and builds.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$root/build

packages=(
  cmake ninja-build ccache git python3 clang-22 lld-22 libclang-rt-22-dev
  libmlir-22-dev mlir-22-tools llvm-22-dev llvm-22-tools libzstd-dev zlib1g-dev
  libvulkan-dev vulkan-validationlayers mesa-vulkan-drivers spirv-tools spirv-headers
  libgtest-dev libgmock-dev libcli11-dev glslang-tools dpkg-dev file
)

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

die() {
  say "$@"
  exit 2
}

# seconds_in TIME: prints the value of --time in seconds.
seconds_in() {
  local -A unit=([s]=1 [m]=60 [h]=3600)
  [[ $1 =~ ^([1-9][0-9]*)([smh]?)$ ]] || die "--time takes a time such as 90s, 30m or 8h"
  echo $((BASH_REMATCH[1] * ${unit[${BASH_REMATCH[2]:-s}]}))
}

is_debian() { grep -qsx 'ID=debian' /etc/os-release; }

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    die "there is no sudo here. As root, run: $*"
  fi
}

# install_packages DEBIAN-PACKAGE...
install_packages() {
  local package missing=()
  if ! is_debian; then
    say "this is not Debian, so nothing is installed for you. You need your system's equivalents of: $*"
    return
  fi
  for package; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -x installed >/dev/null || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "installing ${missing[*]}"
  as_root apt-get update -qq || say "some package lists could not be updated"
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" ||
    die "could not install ${missing[*]}"
}

has_conda() { type -P micromamba >/dev/null || type -P conda >/dev/null; }

# install_from_conda_forge PREFIX PACKAGE...: leaves PREFIX/complete behind if all went well.
install_from_conda_forge() {
  local prefix=$1
  shift
  say "fetching $* from conda-forge"
  rm -rf -- "$prefix"
  "$(type -P micromamba || type -P conda)" create --yes --quiet --prefix "$prefix" \
    --override-channels --channel conda-forge "$@" && touch "$prefix/complete"
}

# A current Vulkan SDK, which CMake and the programs look for in build/sdk.
set_up_sdk() {
  [[ ! -f $build/sdk/complete ]] || return 0
  has_conda && install_from_conda_forge "$build/sdk" libvulkan-headers spirv-headers spirv-tools \
    vulkan-validation-layers glslang && return 0
  say "going on with the system's Vulkan SDK. If that is Debian 12's, cooperative matrices and" \
    "float controls 2 are left out; with micromamba or conda on PATH they are not"
}

# build_targets TARGET...
build_targets() {
  install_packages "${packages[@]}"
  command -v cmake >/dev/null || die "cmake is not on PATH"
  set_up_sdk
  # Ninja runs CMake again by itself when it must.
  if [[ ! -f $build/build.ninja ]]; then
    cmake -S "$root" --preset default ||
      die "could not configure. For another compiler or MLIR, run: cmake -B build -G Ninja -DMLIR_DIR=..."
  fi
  # Ninja's default of two more jobs than cores only costs memory here.
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@" ||
    die "the build failed"
}
