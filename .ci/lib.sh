# Functions shared by the scripts of this folder. Source it: . "$(dirname "$0")/lib.sh"
# shellcheck shell=sh

# root is the repository's folder.
root=$(cd "$(dirname "$0")/.." && pwd)

# Everything is built as a release is, so that the scripts share what they compile.
export CGO_ENABLED=0 GOFLAGS="${GOFLAGS:-} -trimpath"

# fail MESSAGE... ends the script.
fail() {
	echo "$(basename "$0"): $*" >&2
	exit 1
}

# as_root COMMAND... runs a command with the rights of root.
as_root() {
	if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# need COMMAND DEBIAN-PACKAGE... installs the packages if the command is missing.
need() {
	PATH="$PATH:/usr/sbin" command -v "$1" >/dev/null && return
	shift
	as_root apt-get update -qq
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
		-o DPkg::Lock::Timeout=300 "$@" >/dev/null
}

# scratch makes the folder $work. However the script ends, it calls clean_up, which the script
# may define anew, and removes the folder.
scratch() {
	work=$(mktemp -d)
	trap 'clean_up; rm -rf "$work"' EXIT
	trap 'exit 130' HUP INT TERM
}

clean_up() { :; }

# build_balance FILE builds the program. Go's own variables choose the platform.
build_balance() {
	go build -C "$root" -o "$1" ./cmd/balance
}
