// Stands in for Claude Code. It plays the next act of $HOME/acts.json, and writes its session as the real one does.
const crypto = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');

const { HOME } = process.env;
const args = process.argv.slice(2);
const isHeadless = args.includes('-p');
const message = isHeadless ? fs.readFileSync(0, 'utf8') : args.at(-1);
if (message === '' || message === '--version') process.exit(1);

const isResumed = args.includes('--resume');
const sessionId = args[args.indexOf(isResumed ? '--resume' : '--session-id') + 1];
const folder = path.join(HOME, '.claude/projects/shop');
const file = path.join(folder, `${sessionId}.jsonl`);
fs.mkdirSync(folder, { recursive: true });

// An act counts as played with its last row, so one that a kill cuts short is played again.
const rowsOf = (name) => fs.readFileSync(path.join(folder, name), 'utf8').split('\n').filter(Boolean);
const index = fs
  .readdirSync(folder)
  .flatMap(rowsOf)
  .filter((row) => row.includes('"endsAct":true')).length;
const act = JSON.parse(fs.readFileSync(path.join(HOME, 'acts.json'), 'utf8'))[index];
const model = args.find((arg) => arg.startsWith('--model='))?.slice('--model='.length);
const start = { index, args, model, message, sessionId, isResumed, pid: process.pid, at: Date.now() };
fs.appendFileSync(path.join(HOME, 'starts.jsonl'), `${JSON.stringify(start)}\n`);

let parentUuid = isResumed ? JSON.parse(rowsOf(`${sessionId}.jsonl`).at(-1)).uuid : null;
function row(type, content, fields = {}, inMessage = {}) {
  const uuid = crypto.randomUUID();
  const common = { type, uuid, parentUuid, sessionId, cwd: process.cwd(), timestamp: new Date().toISOString() };
  const body = { id: uuid, role: type, model: model ?? 'model-1', content, ...inMessage };
  if (!act.leavesNoSession) fs.appendFileSync(file, `${JSON.stringify({ ...common, message: body, ...fields })}\n`);
  parentUuid = uuid;
  return uuid;
}

function tool(name, input, output, failed) {
  const id = crypto.randomUUID();
  row('assistant', [{ type: 'tool_use', id, name, input }], {}, { stop_reason: 'tool_use' });
  row('user', [{ type: 'tool_result', tool_use_id: id, content: output, is_error: failed }], { toolUseResult: {} });
}

function finish() {
  const text = act.error ?? act.say;
  const isError = act.error !== undefined;
  if (isError)
    row('assistant', [{ type: 'text', text }], { isApiErrorMessage: true, endsAct: true }, { model: '<synthetic>' });
  else if (text) row('assistant', [{ type: 'text', text }], { endsAct: true }, { stop_reason: 'end_turn' });
  if (isHeadless)
    console.log(JSON.stringify({ type: 'result', result: text, is_error: isError, session_id: sessionId }));
  process.exitCode = isError && isHeadless ? 1 : 0;
}

row('user', message);
for (const [name, content] of Object.entries(act.write ?? {})) {
  if (!act.isRefused) fs.writeFileSync(name, content);
  tool(
    'Write',
    { file_path: path.resolve(name), content },
    act.isRefused ? 'Not granted.' : 'ok',
    act.isRefused === true,
  );
}
for (const [command, code] of Object.entries(act.run ?? {})) {
  tool('Bash', { command }, code === 0 ? 'ok' : `Exit code ${code}\n1 failing`, code !== 0);
}

const held = path.join(HOME, `held-${index}`);
if (act.holds && !fs.existsSync(held)) {
  fs.writeFileSync(held, '');
  const timer = setInterval(() => {
    if (fs.existsSync(HOME) && !fs.existsSync(path.join(HOME, 'released'))) return;
    clearInterval(timer);
    finish();
  }, 20);
} else finish();
