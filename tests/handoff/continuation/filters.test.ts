import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FILTERS, SECRET, touch } from '../../support/filters.ts';
import { commitFiles } from '../../support/repository.ts';
import { createProject } from '../project.ts';

test('a continuation names the files under a git filter, and shows none of their content', (t) => {
  const project = createProject(t);
  const { programs, setUp } = FILTERS['a filter of the repository'];
  project.provide(...programs);
  setUp(project);
  commitFiles(project, { '.gitattributes': '*.terms filter=vault\n', 'old.terms': SECRET });
  touch(project, 'old.terms');
  project.write('new.terms', SECRET);
  const { stdout } = project.carryOn('aaaa');
  assert.match(stdout, /- added `new\.terms` \(withheld: under a git filter\)\n- touched `old\.terms`/);
  assert.doesNotMatch(stdout, new RegExp(SECRET));
});
