import path from 'node:path';
import { findHarness } from '../../harnesses/index.ts';
import { asInteger, asObject, asString, asStrings, type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import type { SessionInfo } from '../../transcript/turn.ts';
import { MIN_BRIEF_BYTES } from '../brief/limits.ts';
import { EDITION } from '../store/edition.ts';
import { possibleFolderNames } from '../store/layout.ts';
import type { Overrides } from '../store/manifest.ts';
import { unqualifiedId } from '../store/names.ts';
import type { Description } from './remains.ts';

const UNKNOWN = 'unknown';

/**
 * Rebuilds a lost manifest. The payload repeats most of it, and is trusted over what can still be read of the damaged
 * file.
 */
export function pieceTogether(folder: string, manifestText: string, payload: JsonObject): Description {
  const damaged = asObject(tryParseJson(manifestText));
  const nameOf = (key: 'id' | 'project', place: string): string => {
    const claimed = [asString(payload[key]) ?? [], legibleValues(manifestText, key)].flat();
    return claimed.find((name) => possibleFolderNames(name).includes(path.basename(place))) ?? path.basename(place);
  };
  const [id, project] = [nameOf('id', folder), nameOf('project', path.dirname(folder))];
  const session = sessionOf(id, payload);
  const now = new Date().toISOString();
  // The first edition's payload had no findings.
  const isFirstEdition = Array.isArray(payload.prompts) && !('findings' in payload);
  return {
    id,
    project,
    defaultProject: asString(damaged.defaultProject) ?? project,
    formerProjects: asStrings(damaged.formerProjects),
    createdAt: asTime(damaged.createdAt) ?? now,
    activeAt: asTime(payload.endedAt) ?? asTime(damaged.activeAt) ?? now,
    revision: Math.max(0, asInteger(damaged.revision) ?? 0),
    ...(!isFirstEdition && { edition: EDITION }),
    sourceFormat: findHarness(session.harness ?? '')?.name ?? UNKNOWN,
    sources: [],
    session,
    warnings: asStrings(payload.warnings),
    skipped: { damagedLines: 0, oversizedLines: 0, unknownTypes: {} },
    overrides: overridesOf(asObject(damaged.overrides), payload),
    configuredChecks: asStrings(damaged.configuredChecks),
  };
}

/** The texts under this key, at any depth of a manifest that may no longer be JSON. */
export function legibleValues(manifestText: string, key: string): string[] {
  const lines = manifestText.matchAll(new RegExp(`^ *"${key}": (".*"),?$`, 'gm'));
  return [...lines].flatMap(([, literal = '']) => asString(tryParseJson(literal)) ?? []);
}

function sessionOf(id: string, payload: JsonObject): SessionInfo {
  const keys = ['harness', 'cwd', 'title', 'model', 'effort', 'branch', 'commit', 'forkedFrom', 'parentSession'];
  return {
    ...Object.fromEntries(keys.map((key) => [key, asString(payload[key])])),
    id: unqualifiedId(asString(payload.harness) ?? '', id),
    tokensUsed: asInteger(asObject(payload.metrics).tokensUsed),
  };
}

/** The damaged manifest shows which keys the user had set. Their values are taken from the payload. */
function overridesOf(damaged: JsonObject, payload: JsonObject): Overrides {
  const isSet = (key: string): boolean => key in damaged || (key === 'goal' && payload.goalSource === null);
  const set = ['harness', 'model', 'goal', 'title'].filter((key) => isSet(key) && asString(payload[key]));
  const maxBytes = asInteger(damaged.maxBytes) ?? 0;
  return {
    ...Object.fromEntries(set.map((key) => [key, payload[key]])),
    ...(maxBytes >= MIN_BRIEF_BYTES && { maxBytes }),
  };
}

function asTime(value: unknown): string | undefined {
  const text = asString(value);
  return Number.isNaN(Date.parse(text ?? '')) ? undefined : text;
}
