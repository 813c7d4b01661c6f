import { setFlagsFromString } from 'node:v8';
import { findHarness, requireHarness } from '../../harnesses/index.ts';
import type { Io } from '../../lib/cli/io.ts';
import { startProgress } from '../../lib/cli/progress.ts';
import { type Context, defineVerb } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { findHome, type Home } from '../../lib/handoff-root.ts';
import { asRows } from '../../lib/text/printable.ts';
import { commandLine, count } from '../../lib/text/wording.ts';
import type { Transcript } from '../../transcript/transcript.ts';
import { DEFAULT_BRIEF_BYTES, MIN_BRIEF_BYTES } from '../brief/limits.ts';
import { type BuildOptions, type BuildResult, buildFromTranscript } from '../build/build.ts';
import { claimedByFork } from '../build/claim.ts';
import { withTranscript } from '../build/open-source.ts';
import { rebuildHandoff } from '../build/rebuild.ts';
import { renewHandoff } from '../build/renew.ts';
import { buildSession } from '../sessions/build-session.ts';
import { defaultSession, requireSession, sessionsNamed } from '../sessions/select.ts';
import { locateHandoff, matchHandoffs } from '../store/locate.ts';

const LONG_BUILD_BYTES = 30e6;

export const verb = defineVerb({
  usage: '[ID | --source FILE] [OPTIONS]',
  description: `Turns a session into a sealed handoff, or brings its handoff up to date. ID is a harness's session, or a prefix
of one, or else a stored handoff. With neither ID nor --source it takes the calling session inside a harness, else this
repository's latest. A handoff that an earlier release stored is upgraded, with every seq kept.`,
  positionals: ['[ID]'],
  options: {
    source: { type: 'string', value: 'FILE', help: 'A session file, canonical JSONL or role-marked text; - is stdin' },
    project: { type: 'string', value: 'P', help: 'File it under this project' },
    session: { type: 'string', value: 'ID', help: 'Give it this id' },
    harness: { type: 'string', value: 'H', help: 'The harness that it came from' },
    model: { type: 'string', value: 'M', help: 'The model that it ran on' },
    goal: { type: 'string', value: 'TEXT', help: 'The goal, in place of the first prompt' },
    'max-bytes': {
      type: 'integer',
      value: 'N',
      min: MIN_BRIEF_BYTES,
      help: `The brief's size (default ${DEFAULT_BRIEF_BYTES})`,
    },
    rebuild: {
      type: 'boolean',
      help: "Put the stored timeline under today's rules, reading no source; ID is then a handoff",
    },
  },
  examples: [
    'handoff build',
    'handoff build --source session.jsonl --project shop-api',
    'my-adapter | handoff build --source - --session run-42',
    'handoff build --rebuild 9f37',
  ],
  exitCodes: {
    0: 'Built, or up to date',
    1: 'A read or write failed, or the stored handoff is damaged',
    2: 'Bad arguments or config, or an absent source',
    3: 'The prefix fits several ids, or it cannot tell which session is calling',
    4: 'No such session, or not one usable turn in the source',
  },
  async run({
    options: { source, rebuild, 'max-bytes': maxBytes, ...choices },
    positionals: [id],
    surroundings,
    io,
    ownProcess,
  }) {
    if (id !== undefined && source !== undefined) throw new KitError('usage', 'Give an ID or --source, not both.');
    const home = findHome(surroundings);
    const options = { ...choices, maxBytes };
    const isStored = rebuild && id !== undefined;
    if (isStored && Object.values(options).some((value) => value !== undefined)) {
      throw new KitError('usage', '--rebuild with an ID reads no source, so it takes no other option.');
    }

    const built = isStored
      ? undefined
      : await withProgress({ io, ownProcess }, (onProgress) =>
          build(home, io, { id, source }, { ...options, onProgress }),
        );
    const result =
      built && !rebuild ? built : await rebuildHandoff(home, built ? `${built.project}/${built.id}` : (id ?? ''));
    for (const warning of result.warnings) io.warn(warning);
    return { text: describe(result), json: result };
  },
});

async function build(
  home: Home,
  io: Io,
  { id, source }: { id?: string; source?: string },
  options: BuildOptions,
): Promise<BuildResult> {
  const { harness } = options;
  if (source !== undefined) {
    // An adapter may name a harness that we do not know.
    const named = { ...options, harness: harness && (findHarness(harness)?.name ?? harness) };
    const buildIt = async (transcript: Transcript): Promise<BuildResult> =>
      buildFromTranscript(home, await claimedByFork(transcript, named.harness, home), named);
    return withTranscript(source, home.cwd, buildIt, io.stdin);
  }
  const search = { harnesses: harness === undefined ? undefined : [requireHarness(harness)], warn: io.warn };
  if (id !== undefined && (await namesOnlyAHandoff(home, id, options))) {
    io.inform(`No harness has a session "${id}", so the stored handoff is taken.`);
    return renewHandoff(home, locateHandoff(home, id).folder, io.warn);
  }
  const { session, why } =
    id === undefined
      ? await defaultSession(home, search)
      : { session: await requireSession(home, id, search), why: undefined };
  if (why) io.inform(`Taking ${why}: ${session.harness.name} ${session.id}, "${session.title}".`);
  return buildSession(home, session, { ...options, harness: undefined });
}

/**
 * Whether the ID is a stored handoff's and no session's. Any option about reading or filing means that a session is
 * wanted.
 */
async function namesOnlyAHandoff(home: Home, id: string, { onProgress, ...choices }: BuildOptions): Promise<boolean> {
  if (Object.values(choices).some((value) => value !== undefined) || matchHandoffs(home, id).length === 0) return false;
  return (await sessionsNamed(home, id, { warn() {} })).length === 0;
}

async function withProgress<T>(
  { io, ownProcess }: Omit<Context, 'surroundings'>,
  work: (onProgress: (bytes: number) => void) => Promise<T>,
): Promise<T> {
  const progress = startProgress(io);
  try {
    return await work((bytes) => {
      progress.update(`Read ${Math.round(bytes / 1e6)} MB`);
      // Nearly all that a build allocates dies at once, yet V8 would let that space grow to over 100 MiB.
      if (ownProcess && bytes > LONG_BUILD_BYTES) setFlagsFromString('--semi-space-growth-factor=1');
    });
  } finally {
    progress.clear();
  }
}

function describe({ status, id, project, revision, turns, folder }: BuildResult): string {
  const headline = `${status} ${id} (project ${project}, revision ${revision}, ${count(turns, 'turn')})`;
  const whereabouts = [`Stored in ${folder}`, `Read it with: ${commandLine(['handoff', 'show', id])}`];
  return asRows([headline, ...(status === 'created' ? whereabouts : [])]);
}
