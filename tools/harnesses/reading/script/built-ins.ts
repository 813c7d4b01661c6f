// The few functions whose results a scan can tell. Any other gives an unknown value.
import type { Findings } from './findings.ts';
import { concatenate, entriesOf, hasKind, listOf, stringify, UNKNOWN, type Value } from './values.ts';

export type Apply = (callee: Value, values: readonly Value[]) => Value;

const TOOL_PREFIX = 'tools.';
const TRIMMING = ['trim', 'trimStart', 'trimEnd'];

export function callGlobal(name: string, [first]: readonly Value[], findings: Findings): Value {
  if (name.startsWith(TOOL_PREFIX)) return findings.call(name.slice(TOOL_PREFIX.length), first);
  const entries = name.startsWith('Object.') || name.startsWith('Promise.') ? entriesOf(first) : [];
  findings.spend(entries.length);
  switch (name) {
    case 'text':
      findings.print(first);
      return undefined;
    case 'String':
    case 'Promise.all':
      return first;
    case 'Promise.allSettled':
      return listOf(entries.map(([, value]) => ({ is: 'record', fields: new Map([['value', value]]) })));
    case 'JSON.stringify':
      return stringify(first, findings.spend);
    case 'Object.entries':
      return hasKind(first, 'record') ? listOf(entries.map(listOf)) : UNKNOWN;
    case 'Object.values':
      return hasKind(first, 'record') ? listOf(entries.map(([, value]) => value)) : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

export function callMethod(owner: Value, name: string, values: Value[], findings: Findings, apply: Apply): Value {
  const [first] = values;
  if (name === 'then') return apply(first, [owner]);
  if (name === 'catch') return owner;
  if (TRIMMING.includes(name)) return typeof owner === 'string' ? owner.trim() : owner;
  if (hasKind(owner, 'list')) return callListMethod(owner.items, name, values, findings, apply);
  // Whatever the method does with a function, the tools that the function calls may have run.
  if (hasKind(first, 'function')) findings.perhaps(() => apply(first, [UNKNOWN, UNKNOWN]));
  return UNKNOWN;
}

function callListMethod(items: Value[], name: string, values: Value[], findings: Findings, apply: Apply): Value {
  const [first] = values;
  findings.spend(name === 'push' ? values.length : items.length);
  switch (name) {
    case 'map':
    case 'forEach':
      return listOf(items.map((item, index) => apply(first, [item, index])));
    case 'entries':
      return listOf(items.map((item, index) => listOf([index, item])));
    case 'join':
      return concatenate(items.flatMap((item) => [first ?? ',', item]).slice(1), findings.spend);
    case 'push':
      for (const value of values) items.push(findings.isConditional ? UNKNOWN : value);
      return items.length;
    default:
      return UNKNOWN;
  }
}
