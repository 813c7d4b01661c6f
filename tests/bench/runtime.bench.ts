import { findHome } from '../../tools/lib/handoff-root.ts';
import { commitRecords, readHead } from '../../tools/lib/ledger/sealed-ledger.ts';
import { logLedger } from '../../tools/runtime/log/folder.ts';
import { readLog } from '../../tools/runtime/log/log.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { type Bench, kit, measure, NODE_START } from './measure.ts';

const LOG_RECORDS = 10_000;
const LONG_LOG_RECORDS = 270_000;
const RUNS = 31;

const TOOL_CALLS = {
  'a command': { tool_name: 'Bash', tool_input: { command: 'cd src && npm test 2>&1 | tail -20 > out.txt' } },
  'an edit': { tool_name: 'Edit', tool_input: { file_path: 'src/app.ts' } },
  'an objection': { tool_name: 'Bash', tool_input: { command: 'git push' } },
};

export function bench({ sandbox, scale, report }: Bench) {
  fillLog(sandbox, LOG_RECORDS * scale);
  const againstNode = (work: string, args: string[], input?: string) => {
    const [node, ours] = measure(sandbox, [NODE_START, kit('handoff-runtime', ...args)], { input, runs: RUNS });
    report(work, ours.cpuMs / node.cpuMs, 1.6, '× node -e 0');
  };
  againstNode('evaluate, a path', ['evaluate', '--risk', 'R1', '--target', 'src/app.ts']);
  againstNode('evaluate, a command', ['evaluate', '--', 'npm', 'test']);
  for (const [name, call] of Object.entries(TOOL_CALLS)) {
    againstNode(`hook, ${name}`, ['hook', '--harness', 'claude-code'], JSON.stringify(call));
  }

  const costOfLast = () => {
    const [node, ours] = measure(sandbox, [NODE_START, kit('handoff-runtime', 'log', '--last', '1')], { runs: RUNS });
    return ours.cpuMs / node.cpuMs;
  };
  const atFirst = costOfLast();
  fillLog(sandbox, LONG_LOG_RECORDS - LOG_RECORDS * scale);
  report('log --last 1, 270,000 records', costOfLast() / atFirst, 1.2, '× a short log');

  const costOfAStep = (steps: number) => {
    const drill = (count: number) =>
      kit('handoff-runtime', 'job', '--session', `${steps}-${count}`, '--steps', `${count}`);
    const [start, whole] = measure(sandbox, [drill(1), drill(steps + 1)], { runs: 1 });
    return (whole.cpuMs - start.cpuMs) / steps;
  };
  // The target is stated for these two sizes.
  if (scale === 1) report('a step of 10,000', costOfAStep(10_000) / costOfAStep(1_000), 1.2, '× a step of 1,000');
}

function fillLog(sandbox: Sandbox, records: number) {
  sandbox.run('handoff-runtime', ['run', '--', 'git', 'push']);
  const home = findHome(sandbox.surroundings);
  const [{ seq, hash, ...record }] = readLog(home);
  const ledger = logLedger(home);
  commitRecords(ledger, readHead(ledger)?.ledger, Array(Math.max(0, records)).fill(record));
}
