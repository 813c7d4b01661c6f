import fs from 'node:fs';
import path from 'node:path';
import { writeSession } from './make-session.ts';
import { type Bench, kit, measure, NODE_START } from './measure.ts';

export function bench({ sandbox, scale, report }: Bench) {
  const count = 2000 * scale;
  const commands = [kit('handoff', 'sessions', '--all'), NODE_START];
  const cold = { prepare: () => fs.rmSync(sandbox.root, { recursive: true, force: true }) };

  writeStore(sandbox.home, count, 50e3);
  const [first, start] = measure(sandbox, commands, cold);
  report(`sessions --all of ${count} × 50 KB, cold`, first.cpuMs / start.cpuMs, 10, '× node -e 0');
  const limited = [kit('handoff', 'sessions', '--all', '--limit', '20'), NODE_START];
  const [copied, copiedStart] = measure(sandbox, limited, cold);
  report(`--limit 20 of ${count}, all just copied, cold`, copied.cpuMs / copiedStart.cpuMs, 10, '× node -e 0');
  const [warm, warmStart] = measure(sandbox, commands, { runs: 21 });
  report(`sessions --all of ${count} × 50 KB, warm`, warm.cpuMs / warmStart.cpuMs, 3, '× node -e 0');

  const question = kit('handoff', 'find', '--all', 'release expired reservations at the warehouse');
  const [found, foundStart] = measure(sandbox, [question, NODE_START], { runs: 21 });
  report(`find among ${count} × 50 KB, warm`, found.cpuMs / foundStart.cpuMs, 5, '× node -e 0');
  const indexShare = bytesUnder(path.join(sandbox.root, 'cache/find')) / bytesUnder(path.join(sandbox.home, '.claude'));
  report('its index', indexShare, 0.1, '× the sessions');

  if (scale > 1) return;
  writeStore(sandbox.home, count, 500e3);
  const [large, largeStart] = measure(sandbox, commands, cold);
  report(`sessions --all of ${count} × 500 KB, cold`, large.cpuMs / largeStart.cpuMs, 10, '× node -e 0');
}

function bytesUnder(folder: string) {
  const stats = fs.readdirSync(folder, { recursive: true }).map((name) => fs.statSync(path.join(folder, name)));
  return stats.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}

function writeStore(home: string, count: number, bytes: number) {
  const model = path.join(home, 'model.jsonl');
  writeSession(model, bytes, 'SESSION');
  const text = fs.readFileSync(model, 'utf8');
  for (let index = 0; index < count; index++) {
    const folder = path.join(home, '.claude/projects', `project-${index % 20}`);
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, `session-${index}.jsonl`), text.replaceAll('SESSION', `session-${index}`));
  }
}
