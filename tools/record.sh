# shellcheck shell=bash
# The library that a chapter's recorded/record.sh sources. docs/recording.md is the reference.
#
# The script's commands run in a scratch copy of the chapter, and recorded/ is left alone until it calls save.
set -euo pipefail

# The profiler, told not to set the GPU's clocks, which a shared machine may forbid.
# shellcheck disable=SC2034
ncu='ncu --clock-control none'

# Starts recorded/NAME.txt. Each further argument is a file behind it; what those include is found from them.
transcript() {
    [[ ${1-} =~ ^[A-Za-z0-9_-]+$ ]] || _fail "a transcript's name holds letters, digits, _ and - only, not '${1-}'"
    (($# > 1)) || _fail "transcript $1 names no source; list the files of its programs after its name"
    _transcript=$_scratch/transcripts/$1.txt
    [[ ! -e $_transcript ]] || _fail "there are two transcripts named $1"
    : >"$_transcript"
    shift
    _hash_sources "$@" >"$_scratch/hashes/${_transcript##*/}"
}

# Adds a command to the transcript as if typed at a prompt, then all that it prints. If it fails, so does the recording.
show() {
    show_as "$1" bash -o pipefail -c "$1"
}

# The same for a command whose failure is the point. It must still be found, and end in time.
show_failing() {
    local _may_fail=true
    show "$1"
}

# Shows the first argument at the prompt, and runs the rest.
show_as() {
    [[ -n $_transcript ]] || _fail "'$1' belongs to no transcript; start one first, with: transcript NAME SOURCE..."
    local typed=$1 status=0 lines
    shift
    "${_prefix[@]}" "$@" </dev/null >"$_scratch/output" 2>&1 || status=$?
    case $status in
    0 | 141) ;; # 141: cut short by a reader such as head
    *)
        if ! $_may_fail || ((status >= 124 && status <= 127)); then
            cat "$_scratch/output" >&2
            _fail "'$typed' failed with exit status $status"
        fi
        ;;
    esac
    mapfile lines <"$_scratch/output"
    printf '%s' "\$ $typed"$'\n' "${lines[@]//"$_work/"/}" >>"$_transcript"
}

# Puts words, such as "timeout 20", before each command that is shown from now on. The transcript leaves them out.
run_under() {
    _prefix=("$@")
}

# Builds each NAME from NAME.cu, side by side and unseen. A word that starts with "-" is for nvcc.
compile() {
    local word flags=() names=() jobs=() failed=() index
    for word in "$@"; do
        if [[ $word == -* ]]; then flags+=("$word"); else names+=("$word"); fi
    done
    for word in "${names[@]}"; do
        nvcc "${flags[@]}" -I snippets "$word.cu" -o "$word" &
        jobs+=("$!")
    done
    for index in "${!jobs[@]}"; do
        wait "${jobs[index]}" || failed+=("${names[index]}.cu")
    done
    ((${#failed[@]} == 0)) || _fail "nvcc failed on ${failed[*]}"
}

# Writes the transcripts and their hashes into recorded/. It is a script's last line.
save() {
    [[ -n $_transcript ]] || _fail "there is no transcript to save"
    _write_sources_json >"$_scratch/transcripts/sources.json"
    # Copied beside their places first, so that a full disk spoils none of the old ones.
    _staging=$(mktemp -d "$_recorded/.saving.XXXXXX")
    cp "$_scratch"/transcripts/* "$_staging"
    mv "$_staging"/* "$_recorded"
    _saved=true
    echo "Recorded in $_recorded:" "$(cd "$_scratch/transcripts" && echo *)"
}

_fail() {
    echo "$0: $1" >&2
    exit 1
}

# Prints the project's files that a file includes. Any #include counts, whichever way its #if goes.
_included_by() {
    local line header pattern='^[[:space:]]*#[[:space:]]*include[[:space:]]*["<]([^">]+)'
    while IFS= read -r line || [[ -n $line ]]; do
        [[ ${line#$'\xef\xbb\xbf'} =~ $pattern ]] || continue
        for header in "${1%/*}/${BASH_REMATCH[1]}" "$_scratch/snippets/${BASH_REMATCH[1]}"; do
            if [[ -f $header ]]; then
                realpath -s "$header"
                break
            fi
        done
    done <"$1"
}

# Prints "PATH": "HASH" for each of the files and all that they include. A CRLF is hashed as an LF.
_hash_sources() {
    local file hash lines path pending=()
    local -A seen=()
    for file in "$@"; do
        [[ -f $_work/$file ]] || _fail "there is no source $file; paths start from the chapter's folder"
        pending+=("$(realpath -s "$_work/$file")")
    done
    while ((${#pending[@]})); do
        file=${pending[0]}
        pending=("${pending[@]:1}")
        [[ -z ${seen[$file]-} ]] || continue
        seen[$file]=true
        mapfile -t -O "${#pending[@]}" pending < <(_included_by "$file")
        mapfile lines <"$file"
        hash=$(printf '%s' "${lines[@]/%$'\r\n'/$'\n'}" | sha256sum)
        path=$(realpath -s --relative-to="$_work" "$file")
        [[ $path != *[\"\\]* ]] || _fail "a source's name may hold no quotation mark or backslash: $path"
        printf '"%s": "%s"\n' "$path" "${hash%% *}"
    done
}

_write_sources_json() {
    local LC_ALL=C file members list separator=''
    printf '{\n  "version": 1,\n  "transcripts": {'
    for file in "$_scratch"/hashes/*; do
        mapfile -t members < <(LC_ALL=C sort "$file")
        printf -v list ',\n      %s' "${members[@]}"
        printf '%s\n    "%s": {%s\n    }' "$separator" "${file##*/}" "${list#,}"
        separator=,
    done
    printf '\n  }\n}\n'
}

_clean_up() {
    local status=$?
    rm -rf "$_scratch" "$_staging"
    $_saved && return
    ((status)) || echo "$0: the script did not reach a call of save" >&2
    echo "$0: nothing was recorded, and recorded/ is unchanged." >&2
    exit $((status ? status : 1))
}

_recorded=$(CDPATH='' cd "$(dirname "$0")" && pwd -P)
_chapter=${_recorded%/*}
_scratch='' _staging='' _transcript='' _prefix=() _may_fail=false _saved=false
trap _clean_up EXIT
# A tool that catches Ctrl-C would otherwise pass for one that has finished.
trap 'exit 130' INT

# Without a GPU, a program that is meant to fail would fail for the wrong reason, and be recorded.
nvidia-smi -L >/dev/null || _fail "recording needs an NVIDIA GPU, and nvidia-smi finds none"

# Laid out as the project is, so that a path may reach another chapter. The second snippets/ keeps commands short.
_scratch=$(realpath "$(mktemp -d)")
_work=$_scratch/chapters/${_chapter##*/}
mkdir "$_scratch/transcripts" "$_scratch/hashes"
cp -R "$_chapter/../../chapters" "$_chapter/../../snippets" "$_scratch"
cp -R "$_scratch/snippets" "$_work"
cd "$_work"
