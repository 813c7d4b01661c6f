import assert from 'node:assert/strict';
import { buildFromTranscript } from '../../tools/handoff/build/build.ts';
import { bufferSource } from '../../tools/lib/files/byte-source.ts';
import { findHome } from '../../tools/lib/handoff-root.ts';
import { openTranscript } from '../../tools/transcript/transcript.ts';
import { createTeam, type Member } from '../sync/team.ts';
import { type Bench, type Cost, kit, measure, median, NODE_START } from './measure.ts';

const RUNS = 9;
const FEW = 50;

export function bench({ scale, report }: Bench) {
  const cleanUps: (() => void)[] = [];
  try {
    const count = 5000 * scale;
    const teams = [FEW, count].map((size) =>
      fill(createTeam({ after: (work: () => void) => cleanUps.push(work) }), size),
    );
    const samples = teams.map(() => ({ send: [] as number[], take: [] as number[], start: [] as number[] }));
    for (let run = 1; run <= RUNS; run++) {
      for (const [index, { laptop, desktop }] of teams.entries()) {
        build(laptop, 0, run);
        samples[index].send.push(syncOnce(laptop).cpuMs);
        samples[index].take.push(syncOnce(desktop).cpuMs);
        samples[index].start.push(measure(laptop, [NODE_START], { runs: 1 })[0].cpuMs);
      }
    }
    const [few, many] = samples;
    const { desktop, first } = teams[1];
    assert.equal(desktop.run('handoff', ['show', '0-session', '--user', '--json']).json().length, RUNS + 1);
    for (const [side, work] of [
      ['send', 'sending'],
      ['take', 'taking in'],
    ] as const) {
      const cost = median(many[side]);
      report(`${work} one change among ${count} handoffs`, cost / median(few[side]), 3, `× among ${FEW}`);
      report('  the same', cost / first[side].cpuMs, 0.1, '× the first sync');
      report('  the same', cost / median(many.start), 20, '× node -e 0');
    }
  } finally {
    for (const cleanUp of cleanUps) cleanUp();
  }
}

function fill(team: ReturnType<typeof createTeam>, size: number) {
  for (let index = 0; index < size; index++) build(team.laptop, index, 0);
  return { ...team, first: { send: syncOnce(team.laptop), take: syncOnce(team.desktop) } };
}

function build({ surroundings }: Member, index: number, laterTurns: number) {
  const text = `user: Count the stock of depot ${index}.\n${'assistant: Counted.\nuser: Once more.\n'.repeat(laterTurns)}`;
  const transcript = openTranscript(bufferSource('input', Buffer.from(text)), []);
  buildFromTranscript(findHome(surroundings), transcript, { session: `${index}-session`, project: 'shop' });
}

function syncOnce(member: Member): Cost {
  return measure(member, [kit('handoff', ...member.syncWords)], { runs: 1 })[0];
}
