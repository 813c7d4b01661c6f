// Which folder an import path means, by the repository's go.mod and go.work files.
import { decodeText } from '../../../../lib/text/encoding.ts';
import type { SourceTree } from '../../../source/source-tree.ts';
import { fileIn, folderOf, foldersUpFrom, joinPath, pathUnder } from '../../../source/tree-paths.ts';

const SETTINGS = /(?:^|\/)go\.(?:mod|work)$/;
/** Go's own library, whose packages are imported without a module's path. */
const STANDARD_MODULE = 'std';

/** An import path, and the folder that holds what begins with it. */
interface Root {
  readonly path: string;
  readonly folder: string;
}

export class Modules {
  private readonly modules = new Map<string, Root>();
  /** By the file that says so: the folders that `replace` and `use` name. */
  private readonly preferred = new Map<string, Root[]>();
  private readonly rootsByModule = new Map<Root | undefined, Map<string, string>>();

  constructor(tree: SourceTree, isOurs: (file: string) => boolean) {
    const entries = tree.filesWhere((file) => SETTINGS.test(file) && isOurs(file));
    tree.load(entries);
    const files = entries.map(({ path: file }) => ({ file, directives: directivesOf(tree.bytesOf(file)) }));
    for (const { file, directives } of files) {
      const [, path] = directives.find(([verb]) => verb === 'module') ?? [];
      const folder = folderOf(file);
      if (path) this.modules.set(folder, { path: path === STANDARD_MODULE ? '' : path, folder });
    }
    for (const { file, directives } of files) {
      const roots = directives.flatMap((words) => this.rootNamedBy(words, folderOf(file)) ?? []);
      this.preferred.set(file, roots);
    }
  }

  /** `undefined` for a path that none of the repository's modules begins. The folder need not exist. */
  folderFor(importer: string, path: string): string | undefined {
    if (path.startsWith('.')) return joinPath(folderOf(importer), path);
    const roots = this.rootsSeenFrom(this.moduleAround(importer));
    const prefix = foldersUpFrom(path).find((one) => roots.has(one));
    return prefix === undefined ? undefined : joinPath(roots.get(prefix) ?? '', pathUnder(prefix, path) ?? '.');
  }

  moduleAround(file: string): Root | undefined {
    const folder = foldersUpFrom(folderOf(file)).find((one) => this.modules.has(one));
    return folder === undefined ? undefined : this.modules.get(folder);
  }

  /**
   * Where two have the same path, the later wins. In order: other modules, the nearest last; the module's `replace`
   * lines; the workspace; the module itself.
   */
  private rootsSeenFrom(own: Root | undefined): Map<string, string> {
    const known = this.rootsByModule.get(own);
    if (known) return known;
    const home = own?.folder ?? '';
    const others = [...this.modules.values()].sort((a, b) => distance(home, b.folder) - distance(home, a.folder));
    const workspace = foldersUpFrom(home).map((folder) => this.preferred.get(fileIn(folder, 'go.work')));
    const replaced = this.preferred.get(fileIn(home, 'go.mod')) ?? [];
    const all = [...others, ...replaced, ...(workspace.find(Boolean) ?? []), ...(own ? [own] : [])];
    const roots = new Map(all.map(({ path, folder }) => [path, folder]));
    this.rootsByModule.set(own, roots);
    return roots;
  }

  private rootNamedBy([verb, path = '', ...rest]: readonly string[], home: string): Root | undefined {
    if (verb === 'use') return this.modules.get(joinPath(home, path));
    const target = rest[rest.indexOf('=>') + 1];
    return verb === 'replace' && target?.startsWith('.') ? { path, folder: joinPath(home, target) } : undefined;
  }
}

/** How many folders lie on the way from the one to the other. */
function distance(from: string, to: string): number {
  const [up, down] = [foldersUpFrom(from), foldersUpFrom(to)];
  return up.length + down.length - 2 * up.filter((folder) => down.includes(folder)).length;
}

/** The words of each line. A line of a block, as in `replace ( … )`, begins with the block's verb. */
function directivesOf(bytes: Buffer | undefined): string[][] {
  const directives: string[][] = [];
  let block: string[] = [];
  for (const line of bytes ? decodeText(bytes).split('\n') : []) {
    const words: string[] = line.replace(/\/\/.*/, '').match(/[^\s"`()]+|[()]/g) ?? [];
    if (words.at(-1) === '(') block = words.slice(0, 1);
    else if (words[0] === ')') block = [];
    else if (words.length > 0) directives.push([...block, ...words]);
  }
  return directives;
}
