import path from 'node:path';
import type { Word } from '../../lib/shell/syntax.ts';
import { literalWord } from '../../lib/shell/words.ts';
import type { Act, Subject } from './act.ts';
import { type Scope, UNKNOWN } from './expand.ts';
import { actsOnWord, locate } from './path-acts.ts';

const DECLARATIONS = ['export', 'local', 'declare', 'typeset', 'readonly'];
const ENTERING = ['cd', 'pushd', 'set-location', 'push-location'];
const RETURNING = ['popd', 'pop-location'];

/** Changes the scope as the shell's own commands do. Entering a folder counts as listing it. */
export function applyBuiltin(
  name: string,
  operands: readonly Word[],
  scope: Scope,
  subjects: readonly Subject[],
): Act[] {
  if (ENTERING.includes(name) || RETURNING.includes(name)) {
    const written = RETURNING.includes(name) ? '-' : (operands[0]?.text ?? '~');
    const folder = written === '-' ? (scope.variables.get('OLDPWD') ?? UNKNOWN) : locate(written, scope);
    scope.variables.set('OLDPWD', scope.cwd);
    // The shell folds `..` away here, without following the link before it.
    scope.cwd = folder.startsWith(UNKNOWN) ? folder : path.resolve(folder);
    return actsOnWord(literalWord('.'), 'list', scope, subjects);
  }
  for (const { text } of operands) {
    const equals = text.indexOf('=');
    if (DECLARATIONS.includes(name) && equals > 0) scope.variables.set(text.slice(0, equals), text.slice(equals + 1));
    else if (name === 'read' || name === 'unset') scope.variables.set(text, UNKNOWN);
  }
  return [];
}
