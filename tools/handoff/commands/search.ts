import { table } from '../../lib/cli/table.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome, type Home } from '../../lib/handoff-root.ts';
import { count } from '../../lib/text/wording.ts';
import { projectOfFolder } from '../build/project-name.ts';
import { type Hit, SPEAKERS, searchHandoffs } from '../search.ts';
import { listSessions, type SessionEntry } from '../sessions/listing.ts';

const DEFAULT_LIMIT = 100;

export const verb = defineVerb({
  usage: 'WORDS... [--project P] [--session ID] [--role ROLE] [--limit N]',
  description: `Finds the stored turns that hold all the words, in any letter case, and prints id, #seq, the speaker and the line.
To look for a session whose words you do not remember, or that is not captured, use "handoff find".`,
  positionals: ['WORDS...'],
  options: {
    project: { type: 'string', value: 'P', help: 'Only in this project' },
    session: { type: 'string', value: 'ID', help: 'Only in this handoff' },
    role: { type: 'string', value: 'ROLE', choices: SPEAKERS, help: `Only one speaker's: ${SPEAKERS.join(', ')}` },
    limit: { type: 'integer', value: 'N', min: 1, help: `Stop after this many turns (default ${DEFAULT_LIMIT})` },
  },
  examples: ['handoff search dedupe key', 'handoff search webhook --project billing --role user --json'],
  exitCodes: {
    0: 'Done, also with no match',
    1: 'The store cannot be read',
    2: 'Bad arguments or config',
    3: '--session fits several handoffs',
    4: '--session fits no handoff',
  },
  async run({ options: { project, session, role, limit = DEFAULT_LIMIT }, positionals: words, surroundings, io }) {
    const home = findHome(surroundings);
    const hits: Hit[] = [];
    for (const hit of searchHandoffs(home, { words, project, session, speaker: role, warn: io.warn })) {
      if (hits.length === limit) {
        io.inform(`More than ${limit} turns match. Add a word, or raise --limit.`);
        break;
      }
      hits.push(hit);
    }
    if (hits.length === 0) io.inform('No stored turn matches.');
    const unsearched = session === undefined ? await describeUnsearched(home, project) : undefined;
    if (unsearched) io.inform(unsearched);
    return { text: table(hits.map(rowOf)), json: hits };
  },
});

function rowOf({ id, seq, speaker, abandoned, unproven, line }: Hit): string[] {
  return [
    id,
    `#${seq}`,
    speaker,
    [abandoned && '(abandoned)', unproven && '(unproven)', line].filter(Boolean).join(' '),
  ];
}

async function describeUnsearched(home: Home, project: string | undefined): Promise<string | undefined> {
  const isMeant = ({ cwd }: SessionEntry): boolean =>
    project === undefined || (cwd !== null && projectOfFolder(cwd) === project);
  // Faults in a harness's store are left for `handoff sessions` to report.
  const sessions = (await listSessions(home, { all: true, warn() {} })).filter(isMeant);
  const uncaptured = sessions.filter(({ captured }) => !captured).length;
  const behind = sessions.filter(({ changedSinceCapture }) => changedSinceCapture).length;
  const parts = [
    ...(uncaptured > 0 ? [count(uncaptured, 'session that is not captured', 'sessions that are not captured')] : []),
    ...(behind > 0 ? [`the latest turns of ${count(behind, 'captured session')}`] : []),
  ];
  if (parts.length === 0) return undefined;
  return `Not searched: ${parts.join(', and ')}. "handoff capture --all" stores them, and "handoff find" needs no capture.`;
}
