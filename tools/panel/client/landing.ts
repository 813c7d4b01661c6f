import { call } from './api.ts';
import { linkTo } from './place.ts';

/** Gives a visit that names no place the one where there is something to see. */
export async function goToLanding(): Promise<void> {
  if (location.hash !== '') return;
  // The usual screen then says what is wrong.
  const landing = await call('GET /api/landing', {}).catch(() => undefined);
  if (!landing || location.hash !== '') return;
  history.replaceState(null, '', linkTo(landing.section, undefined, { scope: landing.scope }));
}
