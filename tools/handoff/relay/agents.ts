import { requireHarness } from '../../harnesses/index.ts';
import { programFor } from '../../harnesses/launch/plan.ts';
import { requireStartable } from '../../harnesses/launch/run.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import type { Agent } from './journal/events.ts';

/** `HARNESS[:MODEL]`, separated by commas. A model's name may hold further colons. */
export function parseAgents(list: string): Agent[] {
  return list.split(',').map((entry) => {
    const [name = '', ...rest] = entry.trim().split(':');
    const model = rest.length > 0 ? rest.join(':') : null;
    if (name !== '' && model !== '') return { harness: requireHarness(name).name, model };
    throw new KitError('usage', `--agents takes HARNESS or HARNESS:MODEL, separated by commas, but got "${list}".`);
  });
}

/** The last agent may not be needed for hours, and by then nobody is there to install it. */
export async function requireAgents(agents: readonly Agent[], surroundings: Surroundings): Promise<void> {
  for (const { harness, model } of agents) await programFor(requireHarness(harness), { model: model ?? undefined });
  for (const { harness } of agents) requireStartable(requireHarness(harness), surroundings);
}

/** As it is written after `--agents`. */
export function agentName({ harness, model }: Agent): string {
  return model === null ? harness : `${harness}:${model}`;
}
