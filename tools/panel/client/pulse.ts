import { call } from './api.ts';
import type { App } from './app.ts';

/** Asked for rather than pushed: a browser holds only six connections to a host, and each tab would keep one. */
const PULSE_EVERY_MS = 1_000;

/** For as long as the page is open, tells the app what commands have changed, and whether the server still answers. */
export async function watchPulse(app: App): Promise<never> {
  let isFirst = true;
  for (;;) {
    if (isFirst || !document.hidden) {
      await call('GET /api/pulse', {}).then(
        (pulse) => app.onPulse(pulse),
        (error) => app.onOutage(error),
      );
    }
    isFirst = false;
    await new Promise((resolve) => setTimeout(resolve, PULSE_EVERY_MS));
  }
}
