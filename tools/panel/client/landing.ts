import { call } from './api.ts';
import { linkTo } from './place.ts';

/** If the address names no screen, goes to the one that has something to show. */
export async function goToLanding(): Promise<void> {
  if (location.hash !== '') return;
  // The usual screen then says what is wrong.
  const landing = await call('GET /api/landing', {}).catch(() => undefined);
  if (!landing || location.hash !== '') return;
  history.replaceState(null, '', linkTo(landing.section, undefined, { scope: landing.scope }));
}
