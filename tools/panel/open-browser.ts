import { messageOf } from '../lib/errors/errors.ts';
import type { Surroundings } from '../lib/places/user-folders.ts';
import { findProgram } from '../lib/process/find-program.ts';
import { runProcess } from '../lib/process/run.ts';

/** xdg-open may last as long as the browser does. Left in the background, it outlives the panel. */
const IN_THE_BACKGROUND = ['/bin/sh', '-c', '"$@" >/dev/null 2>&1 &', 'sh'];

/** Never fails: the address has been printed, and can be opened by hand. */
export async function openBrowser(
  url: string,
  surroundings: Surroundings,
  warn: (message: string) => void,
): Promise<void> {
  const giveUp = (cause: string): void => warn(`No browser was opened, so open the address yourself. ${cause}`);
  const command = openingCommand(url, surroundings);
  if (!command) return giveUp('There is no "xdg-open" on the PATH.');
  try {
    const { exitCode, stoppedBy, stderr } = await runProcess(command, { surroundings });
    if (exitCode !== 0 && !stoppedBy) giveUp(stderr);
  } catch (error) {
    giveUp(messageOf(error));
  }
}

function openingCommand(url: string, surroundings: Surroundings): string[] | undefined {
  if (surroundings.platform === 'darwin') return ['open', url];
  if (surroundings.platform === 'win32') return ['rundll32', 'url.dll,FileProtocolHandler', url];
  const opener = findProgram('xdg-open', surroundings) ?? findProgram('wslview', surroundings);
  return opener === undefined ? undefined : [...IN_THE_BACKGROUND, opener, url];
}
