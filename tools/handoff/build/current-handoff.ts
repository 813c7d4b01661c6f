import type { Home } from '../../lib/handoff-root.ts';
import { renderBrief } from '../brief/brief.ts';
import { DEFAULT_BRIEF_BYTES } from '../brief/limits.ts';
import type { Payload } from '../payload.ts';
import type { Manifest } from '../store/manifest.ts';
import { hasCurrentFiles, readBrief, withView } from '../store/view.ts';
import { currentPayload, restatingFormat } from './current-payload.ts';

export interface CurrentHandoff {
  readonly manifest: Manifest;
  readonly payload: Payload;
  readonly brief: string;
}

/** The payload and the brief under today's rules. It writes nothing. */
export async function readCurrentHandoff(home: Home, folder: string): Promise<CurrentHandoff> {
  const format = await restatingFormat(folder);
  return withView(folder, (view) => {
    const { manifest } = view;
    const payload = currentPayload(view, format);
    const maxBytes = manifest.overrides.maxBytes ?? DEFAULT_BRIEF_BYTES;
    return { manifest, payload, brief: hasCurrentFiles(view) ? readBrief(view) : renderBrief(payload, maxBytes, home) };
  });
}
