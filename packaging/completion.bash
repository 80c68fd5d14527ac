# shellcheck shell=bash
# Completes from the program's own help and lists, and else from file names.

_warpglass() {
    local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} offers=
    # The first column of a table, or of a list in the help.
    local names='s/^  \([a-z][a-z0-9-]*\)  .*/\1/p'
    if [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]]; then
        :
    elif [[ $word == -* ]]; then
        ((COMP_CWORD > 1)) || command=
        offers=$("$program" ${command:+"$command"} --help 2>/dev/null | grep -oE -- '--[a-z-]+' | sort -u)
    elif ((COMP_CWORD == 1)); then
        offers=$("$program" --help | sed -n "/^Subcommands:/I,\$$names")
    elif [[ $previous == run || $previous == list ]]; then
        offers=$("$program" list | sed -n "$names")
    elif [[ $previous == lesson ]]; then
        offers=$("$program" lesson | sed -n "$names")
    elif [[ $command == run && ($previous == --variant || $previous == --preset) ]]; then
        offers=$("$program" list "${COMP_WORDS[2]}" 2>/dev/null | sed -n "/^${previous#--}s/I,/^\$/$names")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$word")
}

complete -o default -F _warpglass warpglass warpglass-worker
