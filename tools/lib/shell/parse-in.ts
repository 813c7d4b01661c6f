import { parseShell } from './parse.ts';
import { parsePowerShell } from './powershell/parse.ts';
import type { ParsedShell } from './syntax.ts';

/** Parses source in the shell that runs it, which is taken to be Bash unless it is named. */
export function parseIn(shell: 'powershell' | undefined, source: string): ParsedShell {
  return shell === 'powershell' ? parsePowerShell(source) : parseShell(source);
}
