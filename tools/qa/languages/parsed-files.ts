import type { ChangedFile } from '../evidence/evidence.ts';
import { MAX_SOURCE_BYTES } from '../limits.ts';
import type { SourceText } from '../source/source-text.ts';
import type { SourceTree } from '../source/source-tree.ts';
import type { ParsedFile } from './parsed-file.ts';

/** The files of one language, each parsed when it is first asked for. */
export class ParsedFiles<File extends ParsedFile> {
  readonly tree: SourceTree;
  /** Of the files at the head. */
  parsedBytes = 0;
  private readonly parse: (file: string, source: SourceText) => File;
  private readonly atHead = new Map<string, File>();
  private readonly atBase = new Map<string, File>();

  constructor(tree: SourceTree, parse: (file: string, source: SourceText) => File) {
    this.tree = tree;
    this.parse = parse;
  }

  /** `undefined` for a file that is missing, unreadable or too large. */
  at(file: string): File | undefined {
    const isWanted = !this.atHead.has(file) && this.unparsedBytes(file) <= MAX_SOURCE_BYTES;
    const source = isWanted ? this.tree.read(file) : undefined;
    if (source) {
      this.atHead.set(file, this.parse(file, source));
      this.parsedBytes += source.bytes.length;
    }
    return this.atHead.get(file);
  }

  /** The file as it was before the change. */
  before({ file, before }: ChangedFile): File | undefined {
    const isWanted = before && !this.atBase.has(file) && before.bytes.length <= MAX_SOURCE_BYTES;
    if (isWanted) this.atBase.set(file, this.parse(file, before));
    return this.atBase.get(file);
  }

  /** The same, without parsing it. It has not been parsed if every edit plainly stays inside its declaration. */
  beforeIfParsed({ file }: ChangedFile): File | undefined {
    return this.atBase.get(file);
  }

  /** What parsing a loaded file would still cost. */
  unparsedBytes(file: string): number {
    return this.atHead.has(file) ? 0 : (this.tree.bytesOf(file)?.length ?? 0);
  }

  /** Those at the head that have been parsed. */
  parsed(): File[] {
    return [...this.atHead.values()];
  }
}
