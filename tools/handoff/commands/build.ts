import { findHarness } from '../../harnesses/index.ts';
import { warn } from '../../lib/cli/output.ts';
import { startProgress } from '../../lib/cli/progress.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { commandLine, count } from '../../lib/wording.ts';
import { DEFAULT_BRIEF_BYTES, MIN_BRIEF_BYTES } from '../brief/brief.ts';
import { type BuildResult, buildFromTranscript } from '../build/build.ts';
import { withTranscript } from '../build/open-source.ts';
import { rebuildHandoff } from '../build/rebuild.ts';

export const verb = defineVerb({
  usage: '--source FILE|- [OPTIONS]',
  description: 'Turns a session into a sealed handoff, or brings its handoff up to date.',
  positionals: ['[ID]'],
  options: {
    source: { type: 'string', value: 'FILE', help: 'A transcript in any known format; - is standard input' },
    project: { type: 'string', value: 'P', help: 'File it under this project' },
    session: { type: 'string', value: 'ID', help: 'Give it this id' },
    harness: { type: 'string', value: 'H', help: 'The harness that it came from' },
    model: { type: 'string', value: 'M', help: 'The model that it ran on' },
    goal: { type: 'string', value: 'TEXT', help: 'The goal, in place of the first prompt' },
    'max-bytes': {
      type: 'integer',
      value: 'N',
      min: MIN_BRIEF_BYTES,
      help: `The size of the brief (${DEFAULT_BRIEF_BYTES})`,
    },
    rebuild: { type: 'boolean', help: "Redact the stored timeline again with today's rules" },
  },
  examples: ['handoff build --source session.jsonl', 'my-adapter | handoff build --source - --session run-42'],
  exitCodes: {
    0: 'Built, or up to date',
    1: 'A read or write failed, or the stored handoff is damaged',
    2: 'Bad arguments or config, or an absent source',
    4: 'Not one usable turn',
  },
  async run({ options, positionals: [id] }) {
    const home = findHome();
    const { source, rebuild, 'max-bytes': maxBytes, harness, ...choices } = options;
    if (source === undefined && !(rebuild && id)) throw new KitError('usage', '--source FILE is required.');
    const progress = startProgress();
    let result: BuildResult | undefined;
    try {
      if (source !== undefined)
        result = await withTranscript(source, home.cwd, (transcript) =>
          buildFromTranscript(home, transcript, {
            ...choices,
            maxBytes,
            harness: harness && (findHarness(harness)?.name ?? harness),
            onProgress: (bytes) => progress.update(`Reading: ${Math.round(bytes / 1e6)} MB`),
          }),
        );
    } finally {
      progress.clear();
    }
    if (rebuild || !result) result = rebuildHandoff(home, result ? `${result.project}/${result.id}` : (id ?? ''));
    for (const warning of result.warnings) warn(warning);
    const text = `${result.status} ${result.project}/${result.id}: revision ${result.revision}, ${count(result.turns, 'turn')}\n${commandLine(['handoff', 'show', result.id])}`;
    return { text, json: result };
  },
});
