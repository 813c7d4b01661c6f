import { isEdited, oldLinesOf } from '../evidence/edits.ts';
import type { ChangedFile } from '../evidence/evidence.ts';
import { GENERICS, type List, listsAt, wholeName } from './lists.ts';
import { type Signature, signatureOf } from './signature.ts';

/** What may stand between a declared name and its parameters: `: Handler = async <T>`, or `= function`. */
const TO_PARAMETERS = String.raw`((?:\s*(?::[^=(\n]*)?[=:]\s*(?:async\s*)?(?:function\b[\s*\w]*)?)?\s*${GENERICS})(?=\()`;
/** Under these, a call of the name does not reach the parameters as they are written. */
const REPLACING_DECORATOR = /^\s*@[\w.]*(?:overload|fixture|property|command|option|argument)\b/;
/** An edit further below a declaration's name than this is not in its signature. */
const SIGNATURE_LINES = 30;

export interface ChangedSignature {
  readonly old: Signature;
  readonly now: Signature;
}

/** Of the function whose name stands on this line, if an edit touches its parameters. */
export function findChangedSignature(changed: ChangedFile, line: number, name: string): ChangedSignature | undefined {
  const { file, before, after, edits } = changed;
  if (!before || !after || !isEdited(edits, line, line + SIGNATURE_LINES)) return undefined;
  if (REPLACING_DECORATOR.test(after.lines[line - 2] ?? '')) return undefined;
  const declared = new RegExp(`${wholeName(name)}${TO_PARAMETERS}`, 'g');
  const [now] = listsAt(file, after.lines, line, declared);
  if (!now || !isEdited(edits, line, now.lastLine) || isOverloaded(after.lines, name, now)) return undefined;
  const candidates = oldLinesOf(edits, line).filter((at) => before.lines[at - 1]?.includes(name));
  const lists = candidates.flatMap((at) => listsAt(file, before.lines, at, declared).slice(0, 1));
  const old = lists.find(({ lead }) => roleOf(lead) === roleOf(now.lead));
  return old && { old: signatureOf(file, old), now: signatureOf(file, now) };
}

/** Which of several signatures a call means cannot be told without types. */
function isOverloaded(lines: readonly string[], name: string, { lead, tail }: List): boolean {
  const hasNoBody = /;\s*$|: \.\.\.$/.test(tail) && !tail.includes('=>');
  if (hasNoBody) return true;
  // After one of these keywords, or as a method, a second function of that name is no overload but another class's.
  if (/\b(?:def|func|fn)\b|^\s*(?:async )?$/.test(lead)) return false;
  return lines.filter((text) => text.startsWith(`${lead}${name}(`) || text.startsWith(`${lead}${name}<`)).length > 1;
}

/** Tells a declaration from a call of it, by what stands before the name. */
function roleOf(lead: string): 'declaration' | 'call' | 'member' {
  if (/\b(?:function|def|func|fn|fun|const|let|var)\b/.test(lead)) return 'declaration';
  return /[.=(]\s*$|\b(?:return|await|new)\s*$/.test(lead) ? 'call' : 'member';
}
