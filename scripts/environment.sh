# shellcheck shell=bash
# What every development script needs: messages, the build folder and the number of jobs.
# The script that sources this file has set `root` to the checkout.

say() {
  printf 'dev: %s\n' "$*" >&2
}

fail() {
  say "$@"
  exit 1
}

# One job a core, as long as each has the 1.5 GB that the largest files take to compile.
affordable_jobs() {
  local cores megabytes limit_file limit
  cores=$(nproc)
  megabytes=$(awk '/^MemAvailable:/ { print int($2 / 1024) }' /proc/meminfo)
  # In a container, /proc/meminfo describes the host.
  for limit_file in /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes; do
    limit=$(cat "$limit_file" 2>/dev/null) || continue
    if [[ $limit =~ ^[0-9]+$ ]] && ((limit / 1048576 < megabytes)); then
      megabytes=$((limit / 1048576))
    fi
  done
  local by_memory=$((megabytes < 1500 ? 1 : megabytes / 1500))
  echo $((by_memory < cores ? by_memory : cores))
}

job_count=${ELSEWHEN_JOBS:-$(affordable_jobs)}
[[ $job_count =~ ^[1-9][0-9]*$ ]] ||
  fail "ELSEWHEN_JOBS must be a whole number above 0, not '$job_count'"

build_dir=$(realpath -m -- "${ELSEWHEN_BUILD_DIR:-${root:?}/build}")
# Absolute from here on, so that it means the same to a script in another folder.
export ELSEWHEN_BUILD_DIR=$build_dir
