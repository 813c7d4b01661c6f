// Narrows the repository down to the files worth parsing. A search for quoted specifiers may name too many files,
// since it also sees comments, but never too few: the parser has the last word.
import { decodeText } from '../../lib/encoding.ts';
import { addToGroup } from '../../lib/group-by.ts';
import { MAX_SOURCE_BYTES } from '../limits.ts';
import { isScript } from './file-kinds.ts';
import { isRelative, leadsTo, type Resolver } from './resolver.ts';
import type { SourceTree } from './source-tree.ts';
import { closeness, folderOf } from './tree-paths.ts';

const SPECIFIER =
  /(?:from|import|require)\s*\(?\s*(?:\/\*[^*]*\*\/\s*)?['"`](?!node:)([^'"`\n]+)|['"`](\.\.?\/[^'"`\n]+\.[cm]?[jt]sx?)['"`]/g;
const FOLDER_STEM = '.';

export interface Mention {
  readonly file: string;
  readonly specifier: string;
  /** A file name in some other place than an import, which a loader function may be given. */
  readonly isLoose: boolean;
}

export class Importers {
  readonly oversized: string[] = [];
  /** In the tree, but not in the object store, as in a partial clone. */
  readonly missing: string[] = [];
  private readonly resolver: Resolver;
  private readonly relativeByStem = new Map<string, Mention[]>();
  private readonly namedByTarget = new Map<string, Mention[]>();
  private readonly unresolvedNamed: Mention[] = [];
  private readonly known = new Map<string, Mention[]>();

  constructor(tree: SourceTree, resolver: Resolver) {
    this.resolver = resolver;
    for (const { path, id } of tree.filesWhere(isScript)) {
      const bytes = tree.blob(id);
      if (!bytes && !tree.isPartial) this.missing.push(path);
      else if (bytes && bytes.length > MAX_SOURCE_BYTES) this.oversized.push(path);
      else if (bytes) this.scan(path, bytes[1] === 0 || (bytes[0] ?? 0) >= 0xfe ? decodeText(bytes) : bytes.toString());
    }
  }

  /** The files that may import this one, the nearest first. */
  of(target: string): readonly Mention[] {
    let mentions = this.known.get(target);
    if (mentions) return mentions;
    const relative = this.relativeWithStemOf(target).filter(
      ({ file, specifier, isLoose }) => isLoose || leadsTo(this.resolver.resolve(file, specifier), target),
    );
    const script = target.replace(/\.d\.([cm]?)ts$/, '.$1js');
    const named = [...new Set([target, script])].flatMap((file) => this.namedByTarget.get(file) ?? []);
    mentions = [...relative, ...named].sort((a, b) => closeness(b.file, target) - closeness(a.file, target));
    this.known.set(target, mentions);
    return mentions;
  }

  /** Imports that lead nowhere, and so might have been meant for this file. */
  unresolvedNear(target: string): Mention[] {
    const relative = this.relativeWithStemOf(target).filter(({ file, specifier, isLoose }) => {
      return !isLoose && this.resolver.resolve(file, specifier).kind !== 'file';
    });
    return [...relative, ...this.unresolvedNamed];
  }

  private relativeWithStemOf(target: string): Mention[] {
    const folder = folderOf(target);
    const stem = stemOf(target);
    // A folder is imported for its index file, or for whichever file its `package.json` names.
    const owner = this.resolver.packages.around(folder)[0]?.folder ?? folder;
    const stems = new Set([
      stem,
      FOLDER_STEM,
      stemOf(owner),
      ...(stem === 'index' ? [stemOf(folder), 'dist', 'lib'] : []),
    ]);
    return [...stems].flatMap((one) => this.relativeByStem.get(one) ?? []);
  }

  private scan(file: string, text: string): void {
    for (let match = SPECIFIER.exec(text); match; match = SPECIFIER.exec(text)) {
      const specifier = match[1] ?? match[2] ?? '';
      const mention = { file, specifier, isLoose: match[1] === undefined };
      if (isRelative(specifier)) addToGroup(this.relativeByStem, stemOf(specifier), mention);
      else this.addNamed(mention);
    }
  }

  private addNamed(mention: Mention): void {
    if (mention.specifier.includes(' ')) return;
    const resolution = this.resolver.resolve(mention.file, mention.specifier);
    if (resolution.kind === 'file') addToGroup(this.namedByTarget, resolution.file, mention);
    else if (resolution.kind === 'unresolved' || resolution.kind === 'conflict') this.unresolvedNamed.push(mention);
  }
}

/** The last name in the path, up to its first dot. */
function stemOf(path: string): string {
  const start = path.lastIndexOf('/', path.length - 2) + 1;
  const dot = path.indexOf('.', start);
  return path.slice(start, dot < 0 ? undefined : dot).replace('/', '') || FOLDER_STEM;
}
