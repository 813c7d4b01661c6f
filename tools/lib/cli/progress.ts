import { oneLine } from '../text/printable.ts';
import { STDERR, writeRaw } from './output.ts';
import { isTerminal } from './terminal.ts';

const QUIET_AT_FIRST_MS = 300;
const REDRAW_EVERY_MS = 100;
const MAX_WIDTH = 78;

export interface Progress {
  update(status: string): void;
  /** Call before printing anything else, and at the end. */
  clear(): void;
}

/** One status line that redraws itself. It shows only on a terminal, and only once the work has taken a while. */
export function startProgress(): Progress {
  const onTerminal = isTerminal(STDERR);
  let nextDraw = Date.now() + QUIET_AT_FIRST_MS;
  let drawnWidth = 0;
  return {
    update(status) {
      if (!onTerminal || Date.now() < nextDraw) return;
      nextDraw = Date.now() + REDRAW_EVERY_MS;
      const line = oneLine(status).slice(0, MAX_WIDTH).padEnd(drawnWidth);
      drawnWidth = line.length;
      writeRaw(STDERR, `\r${line}`);
    },
    clear() {
      if (drawnWidth > 0) writeRaw(STDERR, `\r${' '.repeat(drawnWidth)}\r`);
      drawnWidth = 0;
    },
  };
}
