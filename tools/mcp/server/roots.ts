import { realpathSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { findRepository } from '../../git/repository.ts';
import { bestEffort } from '../../lib/errors/best-effort.ts';
import { asObject, asObjects, asString, type JsonObject } from '../../lib/json/json.ts';
import { homeFolder, type Surroundings } from '../../lib/places/user-folders.ts';
import type { Request } from '../protocol/connection.ts';
import { type Client, isStateless } from '../protocol/revisions.ts';

/** A stateless client answers this by sending its request again, with the roots. */
export const ASK_FOR_ROOTS = { resultType: 'input_required', inputRequests: { roots: { method: 'roots/list' } } };

/** Which folders are served: those that the user named, else the client's roots, else the working folder. */
export class Roots {
  readonly #surroundings: Surroundings;
  readonly #named: readonly string[];
  #listed: Promise<JsonObject> | undefined;

  constructor(surroundings: Surroundings, named: readonly string[]) {
    this.#surroundings = surroundings;
    this.#named = named;
  }

  /** The usual one first. `undefined` where the client has to be sent `ASK_FOR_ROOTS`. */
  async folders({ params, askClient }: Request, client: Client): Promise<readonly string[] | undefined> {
    if (this.#named.length > 0) return this.#named;
    const own = this.#projectsAmong([this.#surroundings.cwd]);
    if (!client.hasRoots) return own;
    if (!isStateless(client)) {
      this.#listed ??= askClient('roots/list');
      return this.#choose(await this.#listed, own);
    }
    if (params.inputResponses) return this.#choose(asObject(asObject(params.inputResponses).roots), own);
    // That revision deprecates roots, and asking would double every call.
    return own.length > 0 && bestEffort(() => findRepository(this.#surroundings)) ? own : undefined;
  }

  forget(): void {
    this.#listed = undefined;
  }

  #choose(listed: JsonObject, own: readonly string[]): readonly string[] {
    const roots = this.#projectsAmong(asObjects(listed.roots).flatMap(({ uri }) => pathOf(asString(uri) ?? '')));
    if (roots.length === 0) return own;
    return [...new Set([...own.filter((folder) => roots.includes(folder)), ...roots])];
  }

  /** An editor starts its servers in the home folder or at the top of the disk, and means neither. */
  #projectsAmong(folders: readonly string[]): string[] {
    const real = (folder: string): string | undefined => bestEffort(() => realpathSync.native(folder));
    const home = real(homeFolder(this.#surroundings));
    return folders
      .flatMap((folder) => real(folder) ?? [])
      .filter((folder) => folder !== home && folder !== path.dirname(folder));
  }
}

function pathOf(uri: string): string[] {
  try {
    return [fileURLToPath(uri)];
  } catch {
    return []; // It is on another machine, or is no file.
  }
}
