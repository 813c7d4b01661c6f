// The next commit of a mirror, put together through `git fast-import`, with no index and no files on disk.
import { setting } from '../head.ts';
import { describeObjects } from '../objects.ts';
import type { Repository } from '../repository.ts';
import { gitLine, runGit } from '../run-git.ts';
import { isSwitchedOn } from './transfer.ts';

/** This ref stays after the run, and tells the next run what this machine last meant to push. */
export const LAST_DRAFT = 'refs/draft';

const BATCH_BYTES = 64 << 20;
/** For a user whose git config names nobody. */
const STAND_IN_AUTHOR = { 'user.name': 'Handoff Kit', 'user.email': 'handoff-kit@invalid' };

export class Draft {
  readonly #mirror: Repository;
  readonly #parent: string | undefined;
  #base: string | undefined;
  #pieces: Buffer[] = [];
  #bytes = 0;

  constructor(mirror: Repository, parent: string | undefined) {
    this.#mirror = mirror;
    this.#parent = parent;
    this.#base = parent;
  }

  /** Makes these all the files of the folder. No path may need quoting. */
  putFolder(folder: string, files: ReadonlyMap<string, Buffer>): void {
    this.#pieces.push(Buffer.from(`D ${folder}\n`));
    for (const [name, content] of files) this.putFile(`${folder}/${name}`, content);
  }

  putFile(file: string, content: Buffer): void {
    this.#pieces.push(Buffer.from(`M 100644 inline ${file}\ndata ${content.length}\n`), content, Buffer.from('\n'));
    this.#bytes += content.length;
    if (this.#bytes >= BATCH_BYTES) this.#flush();
  }

  /** One commit for all batches, signed if the user's commits are. `undefined` where the parent has the same files. */
  commit(message: string): string | undefined {
    this.#flush();
    const mirror = this.#mirror;
    const [tree, before] = describeObjects(mirror, [`${LAST_DRAFT}^{tree}`, `${this.#parent ?? LAST_DRAFT}^{tree}`]);
    if (!tree || (this.#parent && tree.id === before?.id)) return undefined;
    const flags = [
      ...(this.#parent ? ['-p', this.#parent] : []),
      ...(isSwitchedOn(mirror, 'commit.gpgSign') ? ['-S'] : []),
    ];
    const settings = Object.fromEntries(Object.entries(STAND_IN_AUTHOR).filter(([key]) => setting(mirror, key) === ''));
    return gitLine(mirror, ['commit-tree', ...flags, tree.id], { input: `${message}\n`, settings });
  }

  #flush(): void {
    const from = this.#base ? `from ${this.#base}\n` : '';
    const opening = Buffer.from(`commit ${LAST_DRAFT}\ncommitter draft <> 0 +0000\ndata 0\n${from}`);
    // With --done, a stream that a kill cuts short is refused whole.
    const input = Buffer.concat([opening, ...this.#pieces, Buffer.from('done\n')]);
    runGit(this.#mirror, ['fast-import', '--quiet', '--force', '--done'], { input });
    this.#base = `${LAST_DRAFT}^0`;
    this.#pieces = [];
    this.#bytes = 0;
  }
}
