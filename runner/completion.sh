# shellcheck shell=bash
# Bash completion for gtest-mr. It reads the commands and flags from the program's own help.

_gtest_mr() {
  local program=${1/#\~\//$HOME/} word=${COMP_WORDS[COMP_CWORD]} line
  local flag_line='^  (-[[:alpha:]] \[ )?(--[a-z0-9-]+)( \])?( ([A-Z'\''][^ ]*))?'
  local command_line='^  ([a-z][a-z-]*)( ([A-Z]+))?'
  local -A flags=() commands=() # each with the name of what it takes, or nothing
  while IFS= read -r line; do
    if [[ $line =~ $flag_line ]]; then
      flags[${BASH_REMATCH[2]}]=${BASH_REMATCH[5]}
      [[ -z ${BASH_REMATCH[1]} ]] || flags[${BASH_REMATCH[1]:0:2}]=${BASH_REMATCH[5]}
    elif [[ $line =~ $command_line ]]; then
      commands[${BASH_REMATCH[1]}]=${BASH_REMATCH[3]}
    fi
  done < <("$program" --help 2>/dev/null)

  # Bash makes a word of each `=` and `:`, so --url=http://host is five words.
  local index earlier wanted='' command=''
  for ((index = 1; index < COMP_CWORD; ++index)); do
    earlier=${COMP_WORDS[index]}
    if [[ $earlier == [=:] ]]; then
      wanted=${wanted:-TEXT}
    elif [[ -n $wanted || -z $earlier ]]; then
      wanted=''
    elif [[ $earlier == -* ]]; then
      wanted=${flags[$earlier]:-}
    elif [[ -z $command ]]; then
      command=$earlier
    fi
  done
  [[ $word != = ]] || word=''

  if [[ -z $wanted && $word == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "${!flags[*]}" -- "$word")
  elif [[ -z $wanted && -z $command ]]; then
    mapfile -t COMPREPLY < <(compgen -W "${!commands[*]}" -- "$word")
  else
    COMPREPLY=()
    case ${wanted:-${commands[$command]:-}} in
      FILE | SPEC) mapfile -t COMPREPLY < <(compgen -f -- "$word") ;;
      DIR) mapfile -t COMPREPLY < <(compgen -d -- "$word") ;;
    esac
    compopt -o filenames 2>/dev/null || true
  fi
}

complete -F _gtest_mr gtest-mr
