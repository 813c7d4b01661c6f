import { App } from './app.ts';
import { goToLanding } from './landing.ts';
import { applyTheme } from './preferences.ts';
import { watchPulse } from './pulse.ts';
import { recordScrolling } from './ui/scroll.ts';
import { updateRelativeTimes } from './ui/time.ts';

const CLOCK_EVERY_MS = 30_000;

applyTheme();
recordScrolling();
void goToLanding().then(start);

function start(): void {
  const app = new App();
  addEventListener('hashchange', () => app.showPlace());
  // The harnesses' own stores and the working tree are not watched, and change most while the person is elsewhere.
  addEventListener('focus', () => app.refresh());
  setInterval(updateRelativeTimes, CLOCK_EVERY_MS);
  void watchPulse(app);
}
