// A brief holds one session's own work. What the sessions before it committed is in no diff either, so it is named here.
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { withCommas } from '../../lib/text/wording.ts';
import { code } from '../brief/item.ts';
import { currentPayload } from '../build/current-payload.ts';
import type { Payload } from '../payload.ts';
import { isScratch } from '../shell/scratch-paths.ts';
import { foldersOfId } from '../store/locate.ts';
import { withView } from '../store/view.ts';

const MAX_COMMITS = 5;
const MAX_FILES = 12;

/** Lines for each earlier session of the chain whose handoff can be read here, the latest first. */
export function earlierWork(home: Home, { id, chain }: Payload): string[] {
  const earlier = new Set(chain.map((link) => link.id).filter((other) => other !== id));
  return [...earlier].reverse().flatMap((other) => {
    const [folder] = foldersOfId(home, other);
    const payload = folder === undefined ? undefined : unlessFaulty(() => withView(folder, currentPayload));
    return payload ? describe(payload) : [];
  });
}

function describe({ id, harness, milestones, filesChanged, subagents }: Payload): string[] {
  const commits = milestones.filter(({ kind }) => kind === 'commit').map(({ text }) => text);
  const bySubagents = subagents.flatMap(({ seq, filesChanged: files }) => files.map(({ path }) => ({ seq, path })));
  const files = [...filesChanged, ...bySubagents]
    .filter(({ path }) => !isScratch(path))
    .sort((one, other) => other.seq - one.seq)
    .map(({ path }) => path);
  const who = `- ${code(id)} (${harness})`;
  return [
    ...(commits.length > 0 ? [`${who} committed ${listed(commits.reverse(), MAX_COMMITS)}.`] : []),
    ...(files.length > 0 ? [`${who} changed ${listed([...new Set(files)], MAX_FILES)}.`] : []),
  ];
}

function listed(texts: readonly string[], most: number): string {
  const shown = texts.slice(0, most).map((text) => code(text));
  return shown.join(', ') + (texts.length > most ? ` and ${withCommas(texts.length - most)} more` : '');
}
