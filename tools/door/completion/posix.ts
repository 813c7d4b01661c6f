// The parts of a completion script that bash and zsh read alike.
import { commandLine } from '../../lib/text/wording.ts';
import type { Command, Suggestion } from './commands.ts';

const quoted = (words: readonly string[]): string => commandLine(words, 'linux');

/**
 * Defines `_handoff_offers WORD...`, which takes the words after `handoff`, the unfinished one last. It fills the
 * caller's `offers`, and fails where file names should be offered instead.
 */
export function offersFunction(commands: readonly Command[], show: (suggestion: Suggestion) => string): string {
  const offer = (pattern: string, words: readonly string[]): string =>
    `    ${pattern}) offers=(${quoted(words)}); return ;;`;
  const values = commands.flatMap(({ path, flags }) =>
    flags.flatMap(({ word, values }) => {
      const pattern = quoted([`${path} ${word}`]);
      if (values === undefined) return [];
      return values === 'any' ? `    ${pattern}) return 1 ;;` : offer(pattern, values);
    }),
  );
  const words = commands.flatMap(({ path, flags, next }) => [
    offer(quoted([`${path} -`]), flags.map(show)),
    ...(next.length > 0 ? [offer(quoted([path]), next.map(show))] : []),
  ]);
  return `_handoff_offers() {
  local reached=handoff previous=
  while (($# > 1)); do
    case "$reached $1" in
      ${commands.map(({ path }) => quoted([path])).join('|')}) reached="$reached $1" ;;
      *' --') return 1 ;;
    esac
    previous=$1
    shift
  done
  case "$reached $previous" in
${values.join('\n')}
  esac
  case "$1" in -*) reached="$reached -" ;; esac
  case "$reached" in
${words.join('\n')}
  esac
  return 1
}`;
}
