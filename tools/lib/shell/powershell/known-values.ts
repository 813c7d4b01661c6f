// The few pieces of PowerShell whose meaning can be told without running them.
import type { Command, Script, Word } from '../syntax.ts';
import { joinWords, literalWord } from '../words.ts';

/** The word that a script comes to, where it is a lone expression, or a `Join-Path` of plain arguments. */
export function knownValueOf(script: Script): Word | undefined {
  const command = onlyCommandOf(script);
  if (!command || command.redirects.length > 0) return undefined;
  const [first, ...args] = command.words;
  if (command.type === 'expression') return first;
  const joinsPaths = command.type === 'simple' && first?.text === 'Join-Path' && args.length > 1;
  return joinsPaths && !args.some(({ text }) => text.startsWith('-')) ? joinWords(args, '/') : undefined;
}

/** `[IO.File]::Delete($path)` as a command, so that its files are found as any command's are. */
export function fileMethodCall(written: string, args: readonly Word[]): Script {
  const words = [literalWord(written.replace(/^\[system\./i, '[')), ...args];
  return scriptOf({ type: 'simple', assignments: [], words, redirects: [] });
}

export function scriptOf(command: Command): Script {
  return [{ pipeline: [command], negated: false, next: ';' }];
}

function onlyCommandOf(script: Script): Command | undefined {
  return script.length === 1 && script[0]?.pipeline.length === 1 ? script[0].pipeline[0] : undefined;
}
