# shellcheck shell=bash
# Sourced by what runs the conformance suite: chooses devices, and the baseline of each.

# list_devices VKSMITH: a line for each device, as "0: name, driver".
list_devices() { "$1" devices | grep '^[0-9]'; }

# devices_matching SELECTOR: the lines of standard input with that index, or that part of a name.
devices_matching() {
  if [[ $1 =~ ^[0-9]+$ ]]; then
    grep "^$1: "
  else
    grep --ignore-case --fixed-strings -- "$1"
  fi
}

# baseline_for DEVICE-LINE PIPELINE FOLDER: the first FOLDER/PIPELINE-*.csv whose "# Driver:" line
# is part of the device's. Prints nothing if there is none.
baseline_for() {
  local file driver
  for file in "$3/$2"-*.csv; do
    [[ -f $file ]] || continue
    driver=$(sed -n 's/\r$//; s/^# Driver: //p' -- "$file")
    if [[ -n $driver && $1 == *"$driver"* ]]; then
      printf '%s\n' "$file"
      return
    fi
  done
}
