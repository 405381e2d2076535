# shellcheck shell=bash
# Sourced by jobs/quickstart, tests/run and .ci/run: installs what is missing, and builds.
#
# ERGMPI_PACKAGES says where packages come from. By default it is the first of these that can work:
#   debian  apt, as root or through sudo
#   conda   environment.yml, into build-env/, with micromamba, mamba or conda
#   none    whatever is there already, such as a cluster's modules

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(nproc)
build_packages=(g++ cmake ninja-build ccache libopenmpi-dev openmpi-bin libhdf5-dev libboost-dev
  libboost-program-options-dev libeigen3-dev libfmt-dev nlohmann-json3-dev libcereal-dev libexpat1-dev catch2)

if ((EUID == 0)); then export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1; fi
# mpirun looks for ssh even when all of its ranks are local.
command -v ssh >/dev/null || export OMPI_MCA_plm_rsh_agent=false

missing_debian_packages() {
  local package
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || echo "$package"
  done
}

can_be_root() {
  ((EUID == 0)) || sudo -n true 2>/dev/null || { [[ -t 0 ]] && command -v sudo >/dev/null && sudo -v; }
}

conda_program() { command -v micromamba || command -v mamba || command -v conda; }

package_source() {
  if command -v apt-get >/dev/null && { [[ -z $(missing_debian_packages "$@") ]] || can_be_root; }; then
    echo debian
  elif conda_program >/dev/null; then
    echo conda
  else
    echo "Without apt and root, or conda, nothing can be installed. Trying what is here; see docs/install.md." >&2
    echo none
  fi
}

install_from_debian() {
  local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  PATH=/usr/bin:$PATH:/usr/sbin # ahead of any conda or pyenv, whose programs and libraries would not match
  mapfile -t missing < <(missing_debian_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  echo "Installing ${missing[*]}" >&2
  "${apt[@]}" update
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Starts the calling script again inside the environment.
enter_conda() {
  local conda environment=$root/build-env run=(run)
  conda=$(conda_program)
  if ! cmp -s "$root/environment.yml" "$environment/environment.yml"; then
    rm -rf "$environment"
    "$conda" env create --yes --prefix "$environment" --file "$root/environment.yml"
    cp "$root/environment.yml" "$environment/"
  fi
  [[ $conda != */conda ]] || run+=(--no-capture-output)
  CMAKE_PREFIX_PATH=$environment ERGMPI_PACKAGES=none exec "$conda" "${run[@]}" --prefix "$environment" "$0"
}

# Arguments: the Debian packages that the caller needs besides those of the build.
install_packages() {
  local packages=("${build_packages[@]}" "$@")
  case ${ERGMPI_PACKAGES:-$(package_source "${packages[@]}")} in
    debian) install_from_debian "${packages[@]}" ;;
    conda) enter_conda ;;
    none) ;;
    *) echo "ERGMPI_PACKAGES is debian, conda or none." >&2 && exit 2 ;;
  esac
}

# Arguments: a preset, then any options of cmake --build.
build() (
  cd "$root" || exit
  local preset=$1 configure=(cmake --preset "$1" --log-level=WARNING)
  shift
  # A build folder that was made with another generator or compiler cannot be reused.
  "${configure[@]}" 2>/dev/null || "${configure[@]}" --fresh
  cmake --build --preset "$preset" --parallel "$cores" "$@"
)
