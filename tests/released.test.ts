// What a release stored must open in every later one. These folders are never regenerated.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { createSandbox, fixture } from './support/sandbox.ts';

function openRelease(t, release: string) {
  const sandbox = createSandbox(t);
  fs.cpSync(fixture('released', release, 'store'), sandbox.root, { recursive: true });
  fs.cpSync(fixture('released', release, 'config'), path.join(sandbox.home, '.config/handoff-kit'), {
    recursive: true,
  });
  const json = (bin: string, ...args: string[]) => {
    const run = sandbox.run(bin, [...args, '--json'], { env: { AGENT_HANDOFF_STATE_DIR: undefined } });
    assert.equal(run.status, 0, run.stderr);
    return run.json();
  };
  return { ...sandbox, json };
}

for (const release of fs.readdirSync(fixture('released'))) {
  test(`the handoffs of ${release} verify, read and grow`, (t) => {
    const { json, write } = openRelease(t, release);
    assert.equal(json('handoff', 'verify', '--all').results.length, 2);
    assert.equal(json('handoff', 'show', '9379').title, 'Name the helper');
    const abandoned = json('handoff', 'show', '9379', '--user').filter((turn) => turn.abandoned);
    assert.deepEqual(
      abandoned.map(({ text }) => text),
      ['Make it longer.'],
    );
    assert.ok(json('handoff', 'gate', 'minimal').ok);
    assert.match(json('handoff', 'continue', 'minimal').prompt, /Leave its signature alone/);

    const source = write(
      'grown.jsonl',
      `${fs.readFileSync(fixture('minimal-transcript.jsonl'))}{"role":"user","text":"More."}\n`,
    );
    json('handoff', 'build', '--source', source, '--session', 'minimal');
    assert.deepEqual(
      json('handoff', 'show', 'minimal').prompts.map(({ seq }) => seq),
      [1, 6],
    );
  });

  test(`the review of ${release} verifies and reads`, (t) => {
    const { json } = openRelease(t, release);
    const [{ id, status }] = json('handoff-review', 'list', '--all');
    assert.equal(status, 'needs_revision');
    json('handoff-review', 'verify', id);
    assert.match(JSON.stringify(json('handoff-review', 'evidence', id).revisionFindings), /Cents are not rounded/);
    assert.match(JSON.stringify(json('handoff-review', 'brief', id)), /discount \/ 100/);
  });

  test(`the killed job of ${release} resumes, and its log and settings read`, (t) => {
    const { json, root } = openRelease(t, release);
    json('handoff-runtime', 'resume', '--session', 'drill');
    assert.equal(fs.readFileSync(path.join(root, 'state/jobs/drill/work.log'), 'utf8').trim().split('\n').length, 4);
    assert.match(JSON.stringify(json('handoff-runtime', 'log')), /enforced_before_execution/);
    assert.equal(json('handoff', 'config').settings.maxRounds, 5);
    assert.match(JSON.stringify(json('handoff-qa', 'consent', 'status', '--global')), /granted/);
  });
}
