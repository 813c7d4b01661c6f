import type { Location, Path, Step } from '../evidence/evidence.ts';
import type { Excerpt } from './excerpt.ts';

type Place = Partial<Excerpt> & { readonly excerptRef?: string };

export interface PathJson {
  readonly kind: Path['kind'];
  readonly source: Place;
  readonly via: readonly Place[];
  readonly test?: Place;
}

/** Writes paths for one document. An excerpt that it has written before becomes a pointer to that first one. */
export class PathWriter {
  private readonly excerptOf: (location: Location) => Excerpt;
  private readonly pointers = new Map<Location | string, string>();

  constructor(excerptOf: (location: Location) => Excerpt) {
    this.excerptOf = excerptOf;
  }

  /** `pointer` is where the list will stand in the document. */
  write(paths: readonly Path[], pointer: string): PathJson[] {
    return paths.map(({ kind, source, via, test }, index) => ({
      kind,
      source: this.place(source, `${pointer}/${index}/source`),
      via: via.map((step, hop) => this.step(step, `${pointer}/${index}/via/${hop}`)),
      test: test && this.step(test, `${pointer}/${index}/test`),
    }));
  }

  private step(step: Step, pointer: string): Place {
    const { kind, title, doubt, config, output, assertions } = step;
    const assertionLines = doubt ? undefined : assertions?.map(({ first }) => first);
    return this.place(step, pointer, { kind, title, doubt, config, output, assertionLines });
  }

  private place(location: Location, pointer: string, about: object = {}): Place {
    const { symbol, sourceKind, file, line } = location;
    const key = this.pointers.has(location) ? location : contentKey(location);
    const excerptRef = this.pointers.get(key);
    this.pointers.set(key, excerptRef ?? pointer).set(location, excerptRef ?? pointer);
    const content = excerptRef === undefined ? this.excerptOf(location) : { file, line, excerptRef };
    return Object.assign(about, { symbol, sourceKind }, content);
  }
}

/** All that an excerpt is cut from. */
function contentKey({
  file,
  line,
  changedLines,
  deletionLines,
  removedLines,
  anchorLines,
  contextLines,
}: Location): string {
  return [file, line, changedLines, deletionLines, removedLines, anchorLines, contextLines].join('\0');
}
