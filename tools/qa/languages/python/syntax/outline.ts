import { groupBy } from '../../../../lib/collections/group-by.ts';
import type { Declaration, Outline, Unit } from '../../parsed-file.ts';
import { smallestUnitAt } from '../../parsed-file.ts';
import { isName } from './chains.ts';
import type { Assignment, Syntax } from './facts.ts';
import type { Scope } from './scopes.ts';

/** What a module or a class declares, also under `if` and `try`. */
interface Declared extends Declaration {
  readonly outer: Scope;
  readonly body?: Scope;
}

/** The top-level declarations of a file, and the methods, fields and inner classes of its classes. */
export function readOutline(syntax: Syntax): Outline {
  const definitions = [...syntax.definitions.values()].map(
    ({ kind, name, nameToken, start, end, outer, scope }): Declared => ({
      kind,
      name,
      nameToken,
      start,
      end,
      outer,
      body: scope,
    }),
  );
  const all = [...definitions, ...syntax.assignments.flatMap((one) => variablesOf(syntax, one))];
  const byScope = groupBy(
    all.sort((a, b) => a.start - b.start),
    ({ outer }) => outer,
  );
  const members = new Map<Declaration, Unit[]>();
  const units = (byScope.get(syntax.scopes.module) ?? []).map((declaration): Unit => {
    const { kind, body, name, nameToken, start, end } = declaration;
    const own = kind === 'class' && body ? (byScope.get(body) ?? []) : [];
    members.set(
      declaration,
      own.map((member) => memberOf(declaration, member)),
    );
    return { declaration, name, nameToken, start, end };
  });
  const membersOf = (declaration: Declaration): readonly Unit[] => members.get(declaration) ?? [];
  return {
    units,
    membersOf,
    unitAt: (token) => smallestUnitAt(units, ({ declaration }) => membersOf(declaration), token),
  };
}

function memberOf(declaration: Declaration, { name, kind, nameToken, start, end }: Declared): Unit {
  const member = { name, isMethod: kind === 'function' };
  return { declaration, member, name: `${declaration.name}.${name}`, nameToken, start, end };
}

function variablesOf({ tokens, scopes }: Syntax, { form, targets, start, end, scope }: Assignment): Declared[] {
  const isStatement = (form === '=' || form === 'type') && tokens.texts[start + 1] !== ':=';
  if (!isStatement || (scope.kind !== 'module' && scope.kind !== 'class')) return [];
  const declared: Declared[] = [];
  for (const target of targets) {
    for (let token = target.start; token < target.end; token++) {
      const name = tokens.texts[token] ?? '';
      if (!isName(tokens, token) || !scopes.isSite(token)) continue;
      const kind = form === 'type' ? 'type' : 'variable';
      declared.push({ kind, name, nameToken: token, start, end: end + 1, outer: scope });
    }
  }
  return declared;
}
