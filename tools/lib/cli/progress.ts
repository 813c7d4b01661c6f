import { oneLine } from '../text/printable.ts';
import type { Io } from './io.ts';

const QUIET_AT_FIRST_MS = 300;
const REDRAW_EVERY_MS = 100;
const MAX_WIDTH = 78;

export interface Progress {
  update(status: string): void;
  /** Call before printing anything else, and at the end. */
  clear(): void;
}

/** One status line that redraws itself. It shows only on a terminal, and only once the work has taken a while. */
export function startProgress({ stderr }: Io): Progress {
  const onTerminal = stderr.isTerminal();
  let nextDraw = Date.now() + QUIET_AT_FIRST_MS;
  let drawnWidth = 0;
  return {
    update(status) {
      if (!onTerminal || Date.now() < nextDraw) return;
      nextDraw = Date.now() + REDRAW_EVERY_MS;
      const line = oneLine(status).slice(0, MAX_WIDTH).padEnd(drawnWidth);
      drawnWidth = line.length;
      stderr.write(`\r${line}`);
    },
    clear() {
      if (drawnWidth > 0) stderr.write(`\r${' '.repeat(drawnWidth)}\r`);
      drawnWidth = 0;
    },
  };
}
