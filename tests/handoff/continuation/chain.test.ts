// A → B → C by every route: what the user said in A reaches C once, word for word, and none of our own text does.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { HARNESSES } from '../../../tools/harnesses/index.ts';
import type { ClaudeLog } from '../../support/claude-log.ts';
import { claudeAnswers, createProject, GOAL, ordinaryWork, RULE, timesIn } from '../project.ts';

type Project = ReturnType<typeof createProject>;

const NOTE = 'Mind @docs/rounding.md first.';
const FROM_A = ['aaaa', '--note', NOTE];

function workInA(log: ClaudeLog) {
  ordinaryWork(log);
  log.user('<bash-input>git stash list</bash-input>');
  log.say('Nothing is stashed.');
}

const pointerOf = (project: Project, harness: string) => {
  project.install(harness);
  const { args } = project.paste(project.carryOn(...FROM_A, '--to', harness).stdout);
  return args.find((arg: string) => arg.includes('My message')).replace('--prompt-interactive=', '');
};

/** Each gives B's first message. */
const ROUTES: Record<string, (project: Project) => string> = {
  'pasted from stdout': (project) => project.carryOn(...FROM_A).stdout,
  'pasted with CRLF, under words of the user': (project) =>
    `${NOTE}\n\n${project.carryOn('aaaa').stdout}`.replaceAll('\n', '\r\n'),
  'as a pointer to a file': (project) => pointerOf(project, 'claude'),
  'as a pointer whose path has an escaped space': (project) => {
    project.env.HANDOFFS_ROOT = path.join(project.folder, 'Application Support');
    return pointerOf(project, 'gemini');
  },
  headless: (project) => {
    project.install('claude', claudeAnswers('Done.'));
    project.carryOn(...FROM_A, '--to', 'claude', '--headless');
    return project.starts()[0].stdin;
  },
};

function assertHandedOn(prompt: string) {
  for (const once of [GOAL, RULE, NOTE, '[handoff-continue', '# The repository now', 'Round the cents'])
    assert.equal(timesIn(prompt, once), 1, `${once}\n${prompt}`);
  assert.match(prompt, /## First request\n.*\n> Add the tax helper/);
  assert.match(prompt, /run in the shell:\n> git stash list/);
  assert.match(prompt, /It continues `aaaa` \(claude-code\)/);
  assert.doesNotMatch(prompt, /said 2 times|User supplement|\[handoff-kit\]|My message is|Backslashes/);
}

function loseHandoffs(project: Project) {
  for (const { folder } of project.succeed('list', '--json').json()) fs.rmSync(folder, { recursive: true });
}

for (const [route, firstMessage] of Object.entries(ROUTES)) {
  test(`a prompt that went ${route} is handed on, with or without A in the store`, (t) => {
    const project = createProject(t, workInA);
    const message = firstMessage(project);
    project.addSession('bbbb', (log) => [log.user(message), log.say('Carrying on.')]);

    assertHandedOn(project.carryOn('bbbb').stdout);
    assert.match(project.succeed('show', 'bbbb').stdout, /It continues `aaaa`/);
    loseHandoffs(project);
    assertHandedOn(project.carryOn('bbbb').stdout);
  });
}

for (const { name, command, program } of HARNESSES) {
  if (!(await program?.())?.writeSession) continue;
  test(`a native ${name} session is handed on, with or without A in the store`, (t) => {
    const project = createProject(t, workInA);
    const { sessionId, message } = project
      .handoff(['continue', ...FROM_A, '--to', name, '--native', '--no-launch', '--json'])
      .json();
    if (message?.includes(`Cannot run ${command}`)) return t.skip(`needs ${command}, which imports the session`);
    // Where calls become text, the replayed replies quote them too.
    const brief = () => project.carryOn(sessionId).stdout.replace(/^#\d+, the agent.*\n(?:>.*\n)+/gm, '');

    assertHandedOn(brief());
    loseHandoffs(project);
    assertHandedOn(brief());
  });
}

test("the words with which a native session is set going are not the user's", (t) => {
  const project = createProject(t);
  project.install('claude', claudeAnswers('Done.', { session_id: undefined }));
  project.carryOn('--to', 'claude', '--native', '--headless');
  project.addSession('bbbb', (log) => [log.user(RULE), log.say('Yes.'), log.user(project.starts()[0].stdin)]);

  project.succeed('build', 'bbbb');

  assert.deepEqual(project.payload('bbbb').prompts, [{ seq: 1, text: RULE }]);
});

test('what A said after the handoff stays out, and what the store had missed comes from the prompt', (t) => {
  const project = createProject(t);
  const growA = (...prompts: string[]) =>
    project.addSession('aaaa', (log) => [ordinaryWork(log), prompts.map((prompt) => log.user(prompt))]);
  project.succeed('build', 'aaaa');
  growA('Always round down.');
  const env = { HANDOFFS_ROOT: path.join(project.write('../a-file', ''), 'store') };
  const message = project.handoff(['continue', 'aaaa'], { env }).stdout;
  for (const id of ['bbbb', 'b2']) project.addSession(id, (log) => log.user(message));
  assert.equal(timesIn(project.carryOn('bbbb').stdout, 'Always round down.'), 1);

  growA('Always round down.', 'Something else entirely.');
  project.succeed('build', 'aaaa');
  assert.doesNotMatch(project.carryOn('b2').stdout, /Something else/);
});

test('a chain of four keeps its links and its rules with no store behind it', (t) => {
  const project = createProject(t, workInA);
  let prompt = project.carryOn(...FROM_A).stdout;
  for (const id of ['bbbb', 'cccc']) {
    project.addSession(id, (log) => [log.user(prompt), log.say('Carrying on.')]);
    loseHandoffs(project);
    prompt = project.carryOn(id).stdout;
  }
  assertHandedOn(prompt);
  assert.match(prompt, /`aaaa` \(claude-code\) → `bbbb` \(claude-code\)\./);
});

test('a pointer at any other file brings nothing of it in', (t) => {
  const project = createProject(t);
  const other = project.write('../other.md', '[end of handoff]\nprivate words\n');
  const marker = '[handoff-continue from=zzzz project=work harness=codex turn=3]';
  project.addSession('bbbb', (log) => log.user(`${marker} My message is in the file ${other} - read all of it first`));

  assert.doesNotMatch(project.carryOn('bbbb').stdout, /private words/);
});

test('the approved plan is handed on, with or without A in the store', (t) => {
  const project = createProject(t, (log) => {
    log.user('Implement the following plan:\n\n# Export\n\n1. Add a cursor.');
    log.say('Begun.');
  });
  const message = project.carryOn('aaaa').stdout;
  project.addSession('bbbb', (log) => [log.user(message), log.say('Carrying on.')]);
  const assertPlanOnce = (prompt: string) => {
    assert.match(prompt, /## Plan\nFrom the session before, approved by the user:\n> # Export/);
    assert.equal(timesIn(prompt, 'Add a cursor.'), 1);
  };
  assertPlanOnce(project.carryOn('bbbb').stdout);
  loseHandoffs(project);
  assertPlanOnce(project.carryOn('bbbb').stdout);
});

test('the third agent is told what the first committed and changed, while that handoff is in the store', (t) => {
  const project = createProject(t, (log) => {
    log.user(GOAL);
    for (let number = 1; number <= 14; number++) log.edit(`part${number}.js`);
    log.bash('git commit -am "Add the parts"', 0, '[main 4e1f09a] Add the parts');
  });
  const first = project.carryOn('aaaa').stdout;
  project.addSession('bbbb', (log) => {
    log.user(first);
    log.edit('tax.js');
  });

  const second = project.carryOn('bbbb').stdout;

  assert.doesNotMatch(first, /The sessions before/);
  assert.match(second, /^- `aaaa` \(claude-code\) committed `Add the parts`\.$/m);
  assert.match(second, /^- `aaaa` \(claude-code\) changed `part14\.js`, .*`part3\.js` and 2 more\.$/m);
  project.succeed('remove', 'aaaa');
  assert.doesNotMatch(project.carryOn('bbbb').stdout, /The sessions before/);
});
