// What a handoff says under today's rules, for those who only read it. An earlier edition's is worked out in memory.

import { findHarness } from '../../harnesses/index.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import { digestTurns } from '../digest/from-timeline.ts';
import { workContext } from '../digest/work-context.ts';
import { asSeenHere } from '../exchange/seen-here.ts';
import type { Payload } from '../payload.ts';
import { isOutdated } from '../store/edition.ts';
import { hasCurrentFiles, readPayload, type View, withView } from '../store/view.ts';
import { payloadOf } from './describe.ts';
import { restatedTurns } from './upgrade/restate.ts';

/** `format` is from `restatingFormat`. Without it, an earlier edition's turns are digested as they are stored. */
export function currentPayload(view: View, format?: TranscriptFormat): Payload {
  return asSeenHere(portablePayload(view, format), view.arrival);
}

/** Without what holds only on this machine. Another machine's payload is not relied on: its timeline is what counts. */
export function portablePayload(view: View, format?: TranscriptFormat): Payload {
  return hasCurrentFiles(view) ? readPayload(view) : digestAfresh(view, view.manifest.configuredChecks, format);
}

/** The config may name checks that it did not when the handoff was built. */
export function payloadUnderConfig(home: Home, view: View, format?: TranscriptFormat): Payload {
  const known = view.manifest.configuredChecks;
  const added = home.config.settings.checks.filter((check) => !known.includes(check));
  if (added.length === 0) return currentPayload(view, format);
  return asSeenHere(digestAfresh(view, [...new Set([...known, ...added])], format), view.arrival);
}

/** The format that can restate the handoff's turns, if they need it. Loading it is the one step that must be awaited. */
export async function restatingFormat(folder: string): Promise<TranscriptFormat | undefined> {
  const { manifest } = withView(folder, (view) => view);
  return isOutdated(manifest) ? findHarness(manifest.sourceFormat)?.format() : undefined;
}

function digestAfresh(view: View, configuredChecks: readonly string[], format: TranscriptFormat | undefined): Payload {
  const { manifest } = view;
  const context = workContext(manifest.session.cwd, configuredChecks);
  const digest = digestTurns(restatedTurns(view, format), manifest.timeline.live, context);
  return payloadOf({ ...manifest, configuredChecks }, digest);
}
