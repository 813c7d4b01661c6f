import type { SimpleCommand } from '../../../tools/lib/shell/syntax.ts';
import { innerOf } from '../../../tools/lib/shell/unwrap.ts';

/** The command with every wrapper taken off, as far as it stays on this machine. */
export function unwrap(command: SimpleCommand): SimpleCommand {
  const [inner] = command.words[0]?.text === 'find' ? [] : innerOf(command);
  return inner?.type === 'command' && !inner.place ? unwrap(inner.command) : command;
}
