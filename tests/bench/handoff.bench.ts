import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { buildFromTranscript } from '../../tools/handoff/build/build.ts';
import { bufferSource } from '../../tools/lib/files/byte-source.ts';
import { findHome } from '../../tools/lib/handoff-root.ts';
import { openTranscript } from '../../tools/transcript/transcript.ts';
import { PLANTED, PLANTED_KEY, writeSession } from './make-session.ts';
import { type Bench, floor, kit, measure, NODE_START } from './measure.ts';

const MANY_RUNS = { runs: 21 };

export function bench(context: Bench) {
  const { sandbox, scale, report } = context;
  const [version, start] = measure(sandbox, [kit('handoff', '--version'), NODE_START], MANY_RUNS);
  report('--version', version.cpuMs / start.cpuMs, 1.3, '× node -e 0');
  for (const megabytes of scale === 1 ? [100, 600] : [100 * scale]) benchLongSession(context, megabytes);
  benchManyHandoffs(context, 5000 * scale);
}

function benchLongSession({ sandbox, report }: Bench, megabytes: number) {
  const source = path.join(sandbox.folder, 'long.jsonl');
  const log = writeSession(source, megabytes * 1e6);
  const build = kit('handoff', 'build', '--source', source);
  const runs = megabytes > 100 ? 3 : 7;
  const emptyStore = () => fs.rmSync(sandbox.root, { recursive: true, force: true });

  const [parse, full] = measure(sandbox, [floor(source), build], { runs, prepare: emptyStore });
  report(`build of ${megabytes} MB`, full.cpuMs / parse.cpuMs, 3, '× floor');
  report(`build of ${megabytes} MB, peak memory`, full.residentMiB, 160, 'MiB');
  const folder = path.join(sandbox.root, 'projects/warehouse/bench-session');
  const brief = fs.readFileSync(path.join(folder, 'HANDOFF.md'), 'utf8');
  for (const fact of Object.values(PLANTED)) assert.ok(brief.includes(fact), fact);
  for (const name of fs.readdirSync(folder))
    assert.ok(!fs.readFileSync(path.join(folder, name)).includes(PLANTED_KEY), name);

  const addTurn = () => {
    log.say('One more.');
    fs.appendFileSync(source, log.text());
    log.rows.length = 0;
  };
  const [grown] = measure(sandbox, [build], { runs, prepare: addTurn });
  report(`build after one more turn on ${megabytes} MB`, grown.cpuMs / full.cpuMs, 0.25, '× the full build');

  const commands = [
    floor(path.join(folder, 'timeline.jsonl')),
    kit('handoff', 'verify', 'bench'),
    kit('handoff', 'search', 'frees', 'stock'),
  ];
  const [timeline, verify, search] = measure(sandbox, commands, { runs });
  report(`verify of that timeline`, verify.cpuMs / timeline.cpuMs, 1.5, '× floor');
  report(`search of that timeline`, search.cpuMs / timeline.cpuMs, 1, '× floor');
  emptyStore();
  fs.rmSync(source);
}

function benchManyHandoffs({ sandbox, report }: Bench, count: number) {
  const home = findHome(sandbox.surroundings);
  for (let index = 0; index < count; index++) {
    const transcript = openTranscript(
      bufferSource('input', Buffer.from(`user: Count the stock of depot ${index}.`)),
      [],
    );
    buildFromTranscript(home, transcript, { session: `${index}-session`, project: `project-${index % 50}` });
  }
  const [list, show, start] = measure(
    sandbox,
    [kit('handoff', 'list'), kit('handoff', 'show', '1234-'), NODE_START],
    MANY_RUNS,
  );
  report(`list of ${count} handoffs`, list.cpuMs / start.cpuMs, 3, '× node -e 0');
  report('show among them, by prefix', show.cpuMs / start.cpuMs, 2, '× node -e 0');
}
