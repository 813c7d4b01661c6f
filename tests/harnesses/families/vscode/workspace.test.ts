import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { userFolders } from '../../../../tools/harnesses/families/vscode/folders.ts';
import { pathOfUri } from '../../../../tools/harnesses/families/vscode/uris.ts';
import { rootsOfWorkspace } from '../../../../tools/harnesses/families/vscode/workspace.ts';
import { createSandbox } from '../../../support/sandbox.ts';

test('a URI gives the path on the machine that holds the file', () => {
  for (const [uri, expected] of [
    ['file:///home/dev/my%20shop', '/home/dev/my shop'],
    ['file:///home/dev/100%', '/home/dev/100%'],
    ['file:///c%3A/Users/dev/shop', 'C:\\Users\\dev\\shop'],
    ['file:///d%3A', 'D:\\'],
    ['file://server/share/shop', '\\\\server\\share\\shop'],
    ['file://wsl.localhost/Ubuntu/home/dev/shop', '/home/dev/shop'],
    ['file://wsl%24/Ubuntu/home/dev/shop', '/home/dev/shop'],
    ['vscode-remote://ssh-remote%2Bbox/srv/shop', '/srv/shop'],
    ['vscode-remote://ssh-remote%2Bbox/c%3A/shop', 'C:\\shop'],
    [{ scheme: 'vscode-remote', authority: 'wsl+ubuntu', path: '/srv/shop', fsPath: '\\srv\\shop' }, '/srv/shop'],
    [{ scheme: 'file', path: '/c:/shop/a%20b.ts' }, 'C:\\shop\\a%20b.ts'],
    [{ fsPath: '/srv/shop' }, '/srv/shop'],
    ['vscode-vfs://github/owner/shop', undefined],
    [{ scheme: 'untitled', path: 'Untitled-1' }, undefined],
    [null, undefined],
  ]) {
    assert.equal(pathOfUri(uri), expected, JSON.stringify(uri));
  }
});

test("the editor's folder is found on each system, and from WSL", () => {
  const foldersOn = (platform, env) =>
    userFolders('Code', { cwd: '/', platform, env: { HOME: '/h', USERPROFILE: '/u', ...env } });
  assert.deepEqual(foldersOn('darwin', { XDG_CONFIG_HOME: '/x' }), ['/h/Library/Application Support/Code/User']);
  assert.deepEqual(foldersOn('win32', {}), ['/u/AppData/Roaming/Code/User']);
  assert.deepEqual(foldersOn('win32', { APPDATA: '/a' }), ['/a/Code/User']);
  assert.deepEqual(foldersOn('linux', {}), ['/h/.config/Code/User']);
  assert.deepEqual(foldersOn('linux', { XDG_CONFIG_HOME: '/x', APPDATA: '/a' }), ['/x/Code/User', '/a/Code/User']);
});

test('a workspace of several folders is read from its file, comments and all', (t) => {
  const { write, cwd } = createSandbox(t);
  const rootsOf = (workspace) =>
    rootsOfWorkspace(path.dirname(write('state/workspace.json', JSON.stringify({ workspace }))));
  const list = write(
    'all.code-workspace',
    '\ufeff{ // Both.\r\n"folders": [{"path": "api"}, {"uri": "file:///srv/web"},] }',
  );

  assert.deepEqual(rootsOf(pathToFileURL(list).href), [path.join(cwd, 'api'), '/srv/web']);
  assert.deepEqual(rootsOf('vscode-remote://ssh-remote%2Bbox/srv/shop/all.code-workspace'), ['/srv/shop']);
  assert.deepEqual(rootsOf(undefined), []);
});
