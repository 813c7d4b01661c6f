// An agent in a sandbox cannot run `build`, so the tools that read a session capture it first.
import { findSubject, refresh } from '../../handoff/continuation/refresh.ts';
import { identify, type Located } from '../../handoff/store/locate.ts';
import { HANDOFF } from '../../handoff/verbs.ts';
import { callVerb } from '../../lib/cli/call.ts';
import { memoryIo } from '../../lib/cli/memory-io.ts';
import { loadVerb } from '../../lib/cli/program.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { asObject, asObjects } from '../../lib/json/json.ts';
import type { CheckedCall } from './tool.ts';

/** Brings the handoff of the session in `id` up to date. `reference` then fits it and no other. */
export async function captureSession({
  input,
  surroundings,
  warn,
}: CheckedCall): Promise<Located & { readonly reference: string }> {
  const home = findHome(surroundings);
  const subject = await findSubject(home, String(input.id), warn);
  const handoff = identify(await refresh(home, subject, () => home.root, warn));
  return { ...handoff, reference: `${handoff.project}/${handoff.id}` };
}

export async function captureRepository({ surroundings, served, warn }: CheckedCall): Promise<void> {
  if (served.folders.length === 0) return;
  const { json } = await callVerb(await loadVerb(HANDOFF, 'capture'), {}, { surroundings, io: memoryIo() });
  for (const { id, message } of asObjects(asObject(json).failed)) warn(`${id} was not captured. ${message}`);
}
