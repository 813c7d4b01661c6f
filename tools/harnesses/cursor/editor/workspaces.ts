import { existsSync } from 'node:fs';
import path from 'node:path';
import { unlessFaulty } from '../../../lib/errors/best-effort.ts';
import { relativeTo } from '../../../lib/files/relative-path.ts';
import { asObject, asString, type JsonObject } from '../../../lib/json/json.ts';
import { memoize } from '../../../lib/laziness/memoize.ts';
import { once } from '../../../lib/laziness/once.ts';
import { pathOfUri } from '../../families/vscode/uris.ts';
import { rootsOfWorkspace, workspaceStorages } from '../../families/vscode/workspace.ts';
import { chatsOfWorkspace, type EditorDatabase, workspacesOfChats } from './database.ts';

const OUTSIDE = /^(?:\/|\.\.(?:\/|$)|[A-Za-z]:)/;

/** Finds the folders of a chat. Before Cursor 3.12 that takes a query for each workspace, so nothing is read early. */
export class Workspaces {
  readonly #database: EditorDatabase;
  readonly #storages: ReadonlyMap<unknown, string>;
  readonly #rootsOf = memoize((storage: string | undefined) =>
    storage === undefined ? [] : rootsOfWorkspace(storage),
  );
  readonly #chatsOf = memoize((storage: string) => this.#readChats(storage));
  readonly #storagesWithin = memoize((folder: string) => this.#findStoragesWithin(folder));
  readonly #listed = once(() => unlessFaulty(() => workspacesOfChats(this.#database)));

  constructor(database: EditorDatabase) {
    const storages = workspaceStorages(path.dirname(path.dirname(database.file)));
    this.#database = database;
    this.#storages = new Map(storages.map((storage) => [path.basename(storage), storage]));
  }

  /** `undefined` for a chat that does not say. */
  statedBy({ gitWorktree, workspaceIdentifier }: JsonObject): string[] | undefined {
    const { uri, id } = asObject(workspaceIdentifier);
    const folder = asString(asObject(gitWorktree).worktreePath) ?? pathOfUri(uri);
    if (folder !== undefined) return [folder];
    return id === undefined ? undefined : this.#rootsOf(this.#storages.get(id));
  }

  search(chatId: string): string[] {
    return this.#rootsOf(this.#findAmong([...this.#storages.values()], chatId));
  }

  /** Asks only the workspaces in this folder: those below it, and those that have it as one of several. */
  hasChatIn(folder: string, chatId: string): boolean {
    const candidates = this.#storagesWithin(folder);
    return candidates.length > 0 && this.#findAmong(candidates, chatId) !== undefined;
  }

  #findStoragesWithin(folder: string): string[] {
    return [...this.#storages.values()].filter((storage) => {
      const relatives = this.#rootsOf(storage).map((root) => relativeTo(folder, root));
      return relatives.length === 1 ? !OUTSIDE.test(relatives[0] ?? '') : relatives.includes('.');
    });
  }

  #findAmong(storages: readonly string[], chatId: string): string | undefined {
    const listed = this.#storages.get(this.#listed()?.get(chatId));
    return storages.find((storage) => (listed ? storage === listed : this.#chatsOf(storage).has(chatId)));
  }

  #readChats(storage: string): Set<string> {
    const file = path.join(storage, 'state.vscdb');
    const read = (): string[] => (existsSync(file) ? chatsOfWorkspace({ ...this.#database, file }) : []);
    return new Set(unlessFaulty(read));
  }
}
