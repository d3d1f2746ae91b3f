# Bash completion for chicane. Tools, commands and options come from --help, so they cannot drift.

_chicane_names() {
    "$@" --help 2>/dev/null | sed -n '/^\(Tools\|Commands\):/,/^$/s/^  \([a-z]*\) .*/\1/p'
}

_chicane() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local command=("${COMP_WORDS[0]}") choices=
    ((COMP_CWORD > 1)) && command+=("${COMP_WORDS[1]}")
    if ((COMP_CWORD > 2)) && [[ ${COMP_WORDS[1]} == replay || ${COMP_WORDS[1]} == track ]]; then
        command+=("${COMP_WORDS[2]}")
    fi

    case $previous in
    --mode) choices='arcade trial continuous' ;;
    --difficulty) choices='easy normal hard hardest' ;;
    --kind) choices='stunt road' ;;
    --gears) choices='auto manual' ;;
    --driver) choices='live ai classic-ai amateur-ai pipe' ;;
    --view) choices='chase raised cockpit tv orbit overhead side' ;;
    --hud) choices='times speed map messages gap labels ranking inputs name usual none' ;;
    --codec) choices='h264 h265 vp9 av1 ffv1' ;;
    --lap) choices=best ;;
    --units) choices='kmh mph' ;;
    --model) choices='pc 32x megacd' ;;
    --tune) choices='sea-breeze night-shift redline none' ;;
    --size) choices='arcade arcade-wide arcade-2x arcade-wide-2x' ;;
    --format) choices='mp4 mkv webm gif y4m wav csv jsonl ghost html player glb tape trace mov png' ;;
    --track | --car) choices=$("${COMP_WORDS[0]}" track list | sed -n "s/^${previous#--} \([^:]*\):.*/\1/p") ;;
    *)
        if [[ $word == -* ]]; then
            choices=$("${command[@]}" --help 2>/dev/null | sed -n 's/^  .... *\(--[a-z-]*\).*/\1/p')
        elif [[ ${command[*]:1} == 'track show' ]]; then
            choices=$("${COMP_WORDS[0]}" track list | sed -n 's/^\(track\|car\) \([^:]*\):.*/\2/p; /^themes:/s/themes:\|,//gp')
            choices+=' tile-models settings'
        else
            choices=$(_chicane_names "${command[@]}")
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _chicane chicane
