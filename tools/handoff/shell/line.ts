// What a recorded command line does, as far as its text shows. It is plain data, with paths from the session's folder.
import { parseIn } from '../../lib/shell/parse-in.ts';
import type { Turn } from '../../transcript/turn.ts';
import { type OutputRoute, throughFilter } from './output-route.ts';
import { type Role, roleOf } from './roles.ts';
import { filesShownBy, type ShownFile } from './shown-files.ts';
import type { Step, WalkedLine } from './step.ts';
import { walkLine } from './walk.ts';
import { pathsRemovedBy, pathsWrittenBy } from './writes.ts';

const MAX_WORD_LENGTH = 500;

export interface LineStep extends Omit<Step, 'command' | 'taskRunner'> {
  readonly words: readonly string[];
  readonly taskRunner: readonly string[] | undefined;
  readonly role: Role;
  readonly writes: readonly string[];
  /** Those among `writes` that it deletes. */
  readonly removes: readonly string[];
  readonly shows: readonly ShownFile[];
}

export interface Line extends Omit<WalkedLine, 'steps'> {
  readonly steps: readonly LineStep[];
}

export function readLine(command: string, shell: Turn['shell'], relative: (file: string) => string): Line {
  const walked = walkLine(parseIn(shell, command));
  const steps = walked.steps.map((step): LineStep => {
    const { command: simple, site, route, fact, needs, isOptional } = step;
    return {
      fact,
      needs,
      isOptional,
      words: simple.words.map(({ text }) => text.slice(0, MAX_WORD_LENGTH)),
      taskRunner: step.taskRunner?.words.map(({ text }) => text),
      role: roleOf(step),
      site: { ...site, folder: relative(site.folder) },
      route: {
        ...route,
        savedTo: route.savedTo && relative(route.savedTo),
        copiedTo: route.copiedTo && relative(route.copiedTo),
      },
      writes: pathsWrittenBy(step).map(relative),
      removes: pathsRemovedBy(step).map(relative),
      shows: filesShownBy(step).map((shown) => ({ ...shown, file: relative(shown.file) })),
    };
  });
  return { ...walked, steps };
}

/** The route of output that went to a file, where one of these steps then printed that file. */
export function routeThroughFile(route: OutputRoute, shown: readonly ShownFile[]): OutputRoute | undefined {
  const printing = shown.find(({ file }) => file === route.savedTo || file === route.copiedTo);
  if (!printing) return undefined;
  const toTheFile = printing.file === route.savedTo ? route.filters : [];
  const onward = { ...printing.route, dropsErrors: route.dropsErrors, inBackground: route.inBackground };
  return toTheFile.reduceRight((later, filter) => throughFilter(filter, later), onward as OutputRoute);
}
