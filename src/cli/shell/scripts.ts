/**
 * The completion script of each shell. A script knows no command: at every Tab it hands the typed
 * words to the program, so that it is never out of date. It treats the answer as text, never as code.
 */
import { PROGRAM_NAME, SHORT_NAME } from "../../base/program.ts";
import { oneLine } from "../../base/text/strings.ts";
import type { Completion } from "./complete.ts";

const BASH = `# Add this line to ~/.bashrc:
#   eval "$(${PROGRAM_NAME} completion bash)"
_bookmark_research() {
  local word typed=() kind
  # Bash splits --flag=value into three words, and leaves quotes in them.
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD}"; do
    [ "$word" = = ] || typed+=("\${word//[\\\\\\"\\']/}")
  done
  [ "\${COMP_WORDS[COMP_CWORD]}" = = ] && typed+=("")
  COMPREPLY=()
  {
    read -r kind
    while IFS=$'\\t' read -r word _; do COMPREPLY+=("$(printf %q "$word")"); done
  } < <(command ${PROGRAM_NAME} completion bash -- "\${typed[@]}" 2>/dev/null)
  # The bash of macOS has no compopt, and offers files whenever nothing else fits.
  [ "$kind" = files ] || compopt +o default 2>/dev/null
  return 0
}
complete -o default -F _bookmark_research ${PROGRAM_NAME} ${SHORT_NAME}`;

const ZSH = `#compdef ${PROGRAM_NAME} ${SHORT_NAME}
# Add this line to ~/.zshrc, after compinit:
#   eval "$(${PROGRAM_NAME} completion zsh)"
_${PROGRAM_NAME}() {
  local -a typed answer choices
  typed=("\${(@Q)words[2,CURRENT]}")
  answer=("\${(@f)$(command ${PROGRAM_NAME} completion zsh -- "\${typed[@]}" 2>/dev/null)}")
  if [[ $answer[1] == files ]]; then
    compset -P '--*='
    _files
  else
    choices=("\${(@)\${(@)\${(@)answer[2,-1]//\\\\/\\\\\\\\}//:/\\\\:}/$'\\t'/:}")
    _describe ${PROGRAM_NAME} choices
  fi
}
if [[ $funcstack[1] == _${PROGRAM_NAME} ]]; then
  _${PROGRAM_NAME} "$@"
else
  compdef _${PROGRAM_NAME} ${PROGRAM_NAME} ${SHORT_NAME}
fi`;

const FISH = `# Add this line to ~/.config/fish/config.fish:
#   ${PROGRAM_NAME} completion fish | source
function __bookmark_research
    set -l typed (commandline -opc)
    set -l current (commandline -ct | string unescape)
    set -e typed[1]
    set -l answer (command ${PROGRAM_NAME} completion fish -- $typed "$current" 2>/dev/null)
    if test "$answer[1]" = files
        __fish_complete_path "$current"
    else
        string join \\n -- $answer[2..-1]
    end
end
complete -c ${PROGRAM_NAME} -f -a '(__bookmark_research)'
complete -c ${SHORT_NAME} -f -a '(__bookmark_research)'`;

export const SHELLS: Record<string, string> = { bash: BASH, zsh: ZSH, fish: FISH };

/** What the scripts read: the line `files`, or else `words` and then a line for each choice. */
export function answerLines(completion: Completion): string {
  if (completion === "files") return completion;
  const choices = completion.filter(({ word }) => !/\p{Cc}/u.test(word))
    .map(({ word, meaning }) => meaning ? `${word}\t${oneLine(meaning)}` : word);
  return ["words", ...choices].join("\n");
}
