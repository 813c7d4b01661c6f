// What a release has stored, today's build opens, verifies and carries on.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { logOf } from '../handoff/released-store.ts';
import { claudeLog, jsonLines } from '../support/claude-log.ts';
import { repositoryRoot } from '../support/sandbox.ts';
import { RELEASES } from './releases.ts';
import { createShop, RULE } from './shop.ts';

const PASS = 'pass ID --notes Good --verified AC1=Seen --as rev';
const FAIL = 'fail ID --issue Cents --as rev';
const REVISE = 'revision ID --resolve FINDING=Rounded --as dev';
const COMPLETE = 'complete ID --as dev';

/** What the release did after `start`, and what today's build then does to bring the review to its end. */
const REVIEWS = {
  'awaits its reviewer': [[], [PASS, COMPLETE]],
  'is claimed': [['claim ID --as rev'], [PASS, COMPLETE]],
  'has failed': [[FAIL], ['feedback ID --as dev', REVISE, PASS, COMPLETE]],
  'is in its second round': [
    [FAIL, REVISE],
    [PASS, COMPLETE],
  ],
  'has passed': [[PASS], [COMPLETE]],
  'is closed': [['close ID --as dev'], ['reopen ID --as dev', PASS, COMPLETE]],
  'is complete': [[PASS, COMPLETE], []],
};

for (const { version, skip, built } of RELEASES) {
  const upgrading = (t) => {
    const shop = createShop(t);
    return { ...shop, old: shop.using(built()), today: shop.using(repositoryRoot) };
  };

  test(`${version}: a handoff keeps its title, project and numbers as it grows`, { skip }, (t) => {
    const { old, today, log, saveSession } = upgrading(t);
    old.succeed('handoff capture');
    old.succeed('handoff retitle aaaa Taxes');
    old.succeed('handoff rename aaaa till');
    const said = (turns) => turns.map(({ seq, text }) => [seq, text]);
    const before = said(old.succeed('handoff show aaaa --turns 1..'));

    today.succeed('handoff verify --all');
    assert.equal(today.succeed('handoff find tax')[0].seq, 1);
    log.user('Now the rounding.');
    saveSession();
    assert.ok(today.succeed('handoff continue aaaa').prompt.includes(RULE));

    assert.deepEqual(said(today.succeed('handoff show aaaa --turns 1..')), [
      ...before,
      [before.length + 1, 'Now the rounding.'],
    ]);
    assert.deepEqual(
      today.succeed('handoff list').map(({ project, title }) => [project, title]),
      [['till', 'Taxes']],
    );
    today.succeed('handoff verify --all');
  });

  test(`${version}: a handoff that its hooks still write to is not stored a third time`, { skip }, (t) => {
    const { old, today, write } = upgrading(t);
    let session = fs.readFileSync(logOf('background'), 'utf8');
    const turnsAfter = (kit, content: string) => {
      const parentUuid = session.match(/(?<="uuid":")[^"]+/g).at(-1);
      session += jsonLines([{ type: 'user', uuid: content, parentUuid, message: { role: 'user', content } }]);
      kit.succeed('handoff build --source', write('../session.jsonl', session));
      return today.succeed('handoff show background --turns 1..');
    };
    const timesSaid = (turns) => turns.filter(({ text }) => text === 'One.').length;
    turnsAfter(today, 'One.');
    // The release does not know the turns as today's reader gives them, and stores its own beside them.
    const second = turnsAfter(old, 'Two.');

    const third = turnsAfter(today, 'Three.');

    const seqOfTwo = (turns) => turns.find(({ text, abandoned }) => text === 'Two.' && !abandoned).seq;
    assert.deepEqual([timesSaid(third), seqOfTwo(third)], [timesSaid(second), seqOfTwo(second)]);
    today.succeed('handoff verify --all');
  });

  test(`${version}: a session that began from its prompt is known as a continuation`, { skip }, (t) => {
    const { old, today, write, home, cwd } = upgrading(t);
    const next = claudeLog('bbbb', cwd);
    next.user(old.succeed('handoff continue aaaa').prompt);
    next.say('The cents are rounded.');
    write(path.join(home, '.claude/projects/shop/bbbb.jsonl'), next.text());

    const { prompt } = today.succeed('handoff continue bbbb');

    assert.match(prompt, /It continues `aaaa`/);
    assert.ok(prompt.includes(RULE), prompt);
  });

  for (const [state, [earlier, later]] of Object.entries(REVIEWS)) {
    test(`${version}: a review that ${state} is brought to its end`, { skip }, (t) => {
      const { old, today, edit } = upgrading(t);
      const { id } = old.succeed('handoff-review start --criterion Rounded --as dev --check', 'git status');
      const follow = (kit, steps: string[]) => {
        for (const step of steps) {
          const finding =
            step === REVISE && edit() && kit.succeed('handoff-review evidence', id).revisionFindings[0].id;
          kit.succeed(`handoff-review ${step.replace(' ID', ` ${id}`).replace('FINDING', finding)}`);
        }
      };
      follow(old, earlier);
      const { status } = old.succeed('handoff-review status', id);

      assert.equal(today.succeed('handoff-review status', id).status, status);
      follow(today, later);

      assert.deepEqual(
        today.succeed('handoff-review list --all').map((review) => [review.id, review.status]),
        [[id, 'completed']],
      );
      today.succeed('handoff-review verify --all');
    });
  }

  test(`${version}: a half-run job repeats no step, and the log goes on`, { skip }, (t) => {
    const { old, today, write, git } = upgrading(t);
    write('../list.txt', 'one\ntwo\nthree\n');
    git(['branch', 'two']);
    old.succeed('handoff-runtime run -- git status');
    assert.equal(old.attempt('handoff-runtime job --session half --each ../list.txt -- git branch {}').status, 128);
    git(['branch', '--delete', 'two']);
    const before = old.succeed('handoff-runtime log').records;

    assert.equal(today.succeed('handoff-runtime resume --session half --retry').steps_done, 3);
    today.succeed('handoff-runtime run -- git diff');

    assert.deepEqual(git(['branch', '--format=%(refname:short)']).split('\n'), ['main', 'one', 'three', 'two']);
    assert.deepEqual(today.succeed('handoff-runtime log').records.slice(0, before.length), before);
  });

  test(`${version}: a policy, an authorization and a template keep their meaning`, { skip }, (t) => {
    const { old, today, write, home } = upgrading(t);
    const policy = { command_rules: [{ risk: 'R2', reason: 'is ours', commands: ['git tag'] }] };
    old.succeed('handoff config set policy', write('../policy.json', JSON.stringify(policy)));
    old.succeed('handoff-runtime authorize --risk R2 -- git tag one');
    for (const name of fs.readdirSync(path.join(built(), 'templates')).filter((file) => file.endsWith('.md'))) {
      const template = fs.readFileSync(path.join(built(), 'templates', name), 'utf8');
      write(path.join(home, '.config/handoff-kit/templates', name), `${template}\nOur own ${name}\n`);
    }

    assert.equal(today.attempt('handoff-runtime evaluate -- git tag two').status, 4);
    assert.deepEqual(
      [1, 2].map(() => today.attempt('handoff-runtime run -- git tag one').status),
      [0, 4],
    );
    assert.match(today.succeed('handoff continue aaaa').prompt, /Our own /);
    today.succeed('handoff-review start --as dev');
    assert.match(JSON.stringify(today.succeed('handoff-review brief')), /Our own review-brief\.md/);
  });

  test(`${version}: an install with hooks is updated, works, and is removed without a trace`, { skip }, (t) => {
    const { old, today, write, home, cwd, env, saveSession } = upgrading(t);
    const settings = write(path.join(home, '.claude/settings.json'), '{ "model": "ours" }\n');
    old.succeed('handoff-kit install --harness claude-code --hooks --guard');

    const asksForUpdate = () =>
      today.succeed('handoff-kit doctor').notes.some((note) => /update" makes it so/.test(note));
    assert.equal(asksForUpdate(), true);

    today.succeed('handoff-kit update');

    assert.equal(asksForUpdate(), false);
    today.succeed('handoff-kit verify');
    const { hooks } = JSON.parse(fs.readFileSync(settings, 'utf8'));
    const fire = (event: string, fields: object) => {
      const [{ command }, ...others] = hooks[event].flatMap((group) => group.hooks);
      assert.deepEqual(others, []);
      const input = JSON.stringify({ hook_event_name: event, session_id: 'aaaa', cwd, ...fields });
      return spawnSync('sh', ['-c', command], { cwd, env, input, encoding: 'utf8' }).stdout;
    };
    assert.match(fire('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'git push' } }), /"ask"/);
    today.succeed('handoff config set autoCapture true');
    fire('SessionEnd', { transcript_path: saveSession() });
    assert.equal(today.succeed('handoff list').length, 1);
    today.succeed('handoff-kit remove');
    assert.deepEqual(JSON.parse(fs.readFileSync(settings, 'utf8')), { model: 'ours' });
  });
}
