// A Claude Code session of any size, in the usual proportions: mostly tool results, each stored twice, some of it not
// ASCII, with a few images. It plants the facts that a brief must keep.
import fs from 'node:fs';
import { type ClaudeLog, claudeLog } from '../support/claude-log.ts';

export const PLANTED = {
  goal: 'Move the stock count to the warehouse service without losing a reservation.',
  correction: 'No: never delete a reservation, mark it released instead.',
  failingTest: 'a released reservation frees its stock',
  openTodo: 'Release reservations that have expired',
};
export const PLANTED_KEY = ['sk', 'ant', 'api03', 'Planted0'.repeat(10)].join('-');

const NOUNS = 'stock order pallet shelf carrier parcel route depot label crate manifest dock'.split(' ');
const UNUSUAL = ['größe', '在庫', 'склад', '📦'];
const IMAGE_EVERY_BYTES = 25e6;

/** Returns the log, so that a caller can add a turn. */
export function writeSession(file: string, bytes: number, id = 'bench-session') {
  const log = claudeLog(id, '/work/warehouse');
  const work = createWork(log);
  const descriptor = fs.openSync(file, 'w');
  let written = 0;
  const flush = () => {
    written += fs.writeSync(descriptor, log.text());
    log.rows.length = 0;
  };
  let [isCorrected, images] = [false, 0];
  log.user(PLANTED.goal);
  for (; written < bytes; flush()) {
    if (!isCorrected && written > bytes / 3) isCorrected = log.user(PLANTED.correction) !== '';
    if (written > (images + 0.5) * IMAGE_EVERY_BYTES) work.image(images++);
    work.step();
  }
  log.user(`The staging key is ${PLANTED_KEY}`);
  log.todos([PLANTED.openTodo, 'in_progress']);
  log.bash('npm test -- release', 1, `✖ ${PLANTED.failingTest}\n  AssertionError: 3 !== 4`);
  flush();
  fs.closeSync(descriptor);
  return log;
}

function createWork(log: ClaudeLog) {
  let seed = 1;
  const below = (limit: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const noun = () => NOUNS[below(NOUNS.length)];
  const repeat = (times: number, make: (index: number) => string) =>
    Array.from({ length: times }, (_, index) => make(index));
  const words = (count: number) =>
    repeat(count, () => (below(60) === 0 ? UNUSUAL[below(UNUSUAL.length)] : noun())).join(' ');
  const statement = () =>
    `  const ${noun()}${below(90)} = await ${noun()}.${noun()}("${noun()}", { limit: ${below(400)} });`;
  const source = () => `/work/warehouse/src/${noun()}/${noun()}.ts`;
  const usage = () => ({ usage: { input_tokens: below(900), output_tokens: below(600) } });

  const read = () => {
    const lines = repeat(15 + below(120), statement);
    const numbered = lines.map((line, index) => `${index + 1}→`.padStart(7) + line);
    log.tool('Read', { file_path: source() }, numbered.join('\n'), false, {
      type: 'text',
      file: { content: lines.join('\n') },
    });
  };
  const edit = () => {
    const change = {
      file_path: source(),
      old_string: repeat(3, statement).join('\n'),
      new_string: repeat(5, statement).join('\n'),
    };
    log.tool('Edit', change, 'The file has been updated.', false, change);
  };
  const runTests = () => {
    const fails = below(4) === 0;
    const stdout = `${repeat(10 + below(80), () => `✔ ${words(6)} (${below(90)}ms)`).join('\n')}\n${fails ? `✖ ${words(6)}` : 'ℹ pass'}`;
    log.tool('Bash', { command: `npm test -- ${noun()}` }, fails ? `Exit code 1\n${stdout}` : stdout, fails, {
      stdout,
    });
  };
  const shares: [number, () => unknown][] = [
    [28, read],
    [12, edit],
    [12, runTests],
    [
      8,
      () => log.tool('Grep', { pattern: noun() }, repeat(5 + below(60), () => `${source()}:${statement()}`).join('\n')),
    ],
    [4, () => log.todos([words(6), 'completed'], [words(6), 'in_progress'])],
    [16, () => log.block({ type: 'thinking', thinking: words(30 + below(150)), signature: 'f'.repeat(160) }, usage())],
    [17, () => log.block({ type: 'text', text: words(8 + below(40)) }, usage())],
    [3, () => log.user(`See also ${words(10)}.`)],
  ];
  const steps = shares.flatMap(([share, step]) => Array.from({ length: share }, () => step));
  return {
    step: () => steps[below(steps.length)](),
    image: (index: number) =>
      log.tool('Read', { file_path: `${index}.png` }, [{ type: 'image', source: { data: 'iVBO'.repeat(250_000) } }]),
  };
}
