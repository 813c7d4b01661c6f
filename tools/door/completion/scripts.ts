import type { Command, Suggestion } from './commands.ts';
import { offersFunction } from './posix.ts';

export const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

function bashScript(commands: readonly Command[]): string {
  return `${offersFunction(commands, ({ word }) => word)}

_handoff() {
  local offers offer
  COMPREPLY=()
  _handoff_offers "\${COMP_WORDS[@]:1:COMP_CWORD}" || return 0
  for offer in "\${offers[@]}"; do
    [[ $offer == "\${COMP_WORDS[COMP_CWORD]}"* ]] && COMPREPLY+=("$offer")
  done
  return 0
}
complete -o default -F _handoff handoff`;
}

/** It works both when sourced and as a file named `_handoff` on the `fpath`. */
function zshScript(commands: readonly Command[]): string {
  return `#compdef handoff
${offersFunction(commands, ({ word, help }) => (help ? `${word}:${help}` : word))}

_handoff() {
  local -a offers
  if _handoff_offers "\${(@)words[2,CURRENT]}"; then _describe handoff offers; else _files; fi
}
if [[ $funcstack[1] == _handoff ]]; then _handoff "$@"; else compdef _handoff handoff; fi`;
}

function fishScript(commands: readonly Command[]): string {
  const quoted = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;
  const lines = commands.flatMap(({ path, next, flags }) => {
    const complete = ({ help }: Suggestion, what: string): string =>
      `complete -c handoff -n "__handoff_reached ${path}" ${what} -d ${quoted(help)}`;
    return [
      ...next.map((suggestion) => complete(suggestion, `-f -a ${suggestion.word}`)),
      ...flags.map(({ values, ...flag }) => {
        const name = `-l ${flag.word.slice(2)}`;
        if (values === undefined) return complete(flag, name);
        return complete(flag, values === 'any' ? `${name} -r -F` : `${name} -x -a ${quoted(values.join(' '))}`);
      }),
    ];
  });
  return `function __handoff_reached
    set -l commands ${commands.map(({ path }) => quoted(path)).join(' ')}
    set -l reached handoff
    for word in (commandline -opc)[2..]
        test "$word" = --; and return 1
        contains -- "$reached $word" $commands; and set reached "$reached $word"
    end
    test "$reached" = "$argv"
end
${lines.join('\n')}`;
}
