import type { Command, Script, Word } from '../../../tools/lib/shell/syntax.ts';
import { scriptsIn } from '../../../tools/lib/shell/words.ts';

const showWord = (word: Word) => {
  const scripts = scriptsIn(word.parts);
  return scripts.length > 0 ? scripts.map((script) => `$<${show(script)}>`).join('') : word.text;
};

function showCommand(command: Command): string {
  const words = command.words.map(showWord);
  const redirects = command.redirects.map((r) => `${r.descriptor ?? ''}${r.operator}${showWord(r.target)}`);
  if (command.type !== 'simple') {
    return `${command.type}(${[...words, ...command.bodies.map(show), ...redirects].join(', ')})`;
  }
  const assignments = command.assignments.map(({ name, value }) => `${name}:=${showWord(value)}`);
  return `[${[...assignments, ...words, ...redirects].join('·')}]`;
}

/** A tree on one line. */
export const show = (script: Script): string =>
  script.map((s) => `${s.negated ? '!' : ''}${s.pipeline.map(showCommand).join('|')}${s.next}`).join('');
