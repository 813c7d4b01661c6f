// With CAPTURE_BENCH_LOGS=DIR, it is measured on the Claude Code logs in that folder instead of generated ones.
import fs from 'node:fs';
import path from 'node:path';
import { writeSession } from './make-session.ts';
import { type Bench, floor, kit, measure } from './measure.ts';

const SESSIONS = 150;
const SESSION_BYTES = 1.3e6;

export function bench({ sandbox, scale, report }: Bench) {
  if (scale > 1) return;
  const folder = path.join(sandbox.home, '.claude/projects/bench');
  const given = process.env.CAPTURE_BENCH_LOGS;
  fs.mkdirSync(folder, { recursive: true });
  if (given) fs.cpSync(given, folder, { recursive: true });
  else for (let n = 0; n < SESSIONS; n++) writeSession(path.join(folder, `s${n}.jsonl`), SESSION_BYTES, `s${n}`);
  const logs = fs.readdirSync(folder).filter((name) => name.endsWith('.jsonl'));

  const commands = [floor(...logs.map((name) => path.join(folder, name))), kit('handoff', 'capture', '--all')];
  const emptyStore = () => fs.rmSync(sandbox.root, { recursive: true, force: true });
  const [parse, capture] = measure(sandbox, commands, { runs: 3, prepare: emptyStore });
  report(`a first capture --all of ${logs.length} sessions`, capture.cpuMs / parse.cpuMs, 4.5, '× floor');
}
