import { requireHarness } from '../../harnesses/index.ts';
import { launchable } from '../../harnesses/launch/plan.ts';
import { table } from '../../lib/cli/table.ts';
import { defineVerb, type Outcome } from '../../lib/cli/verb.ts';
import { loadConfig, userConfigFile } from '../../lib/config/config.ts';
import { parseSetting, updateUserConfig } from '../../lib/config/edit.ts';
import { warningsAboutPolicy } from '../../lib/config/policy-file.ts';
import { mendTrustedRoots, trustRoot } from '../../lib/config/trust.ts';
import { KitError, messageOf } from '../../lib/errors/errors.ts';
import { findHome } from '../../lib/handoff-root.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';

const FORMS = 'trust | set KEY VALUE | unset KEY';

export const verb = defineVerb({
  usage: `[${FORMS}]`,
  description: `Shows the root, the rule that chose it, and the settings in force.
"trust" lets the nearest handoff.config.json move the root. "set" and "unset" change your own config.`,
  positionals: ['[ACTION]', '[KEY]', '[VALUE]'],
  options: {},
  examples: ['handoff config', 'handoff config trust', 'handoff config set maxRounds 5'],
  exitCodes: { 0: 'Done', 1: 'A read or write failed', 2: 'Bad arguments or config' },
  run({ positionals, surroundings, io }) {
    const [action, key, value] = positionals;
    if (action === undefined) return show(surroundings);
    if (action === 'trust' && key === undefined) return trust(surroundings, io.warn);
    if (action === 'set' && key !== undefined && value !== undefined) {
      const outcome = set(surroundings, key, parseSetting(key, value));
      if (key === 'policy') for (const warning of ownPolicyWarnings(surroundings)) io.warn(warning);
      return outcome;
    }
    if (action === 'unset' && key !== undefined && value === undefined) return set(surroundings, key, undefined);
    throw new KitError('usage', `Expected ${FORMS}, but got "${positionals.join(' ')}".`);
  },
});

function show(surroundings: Surroundings): Outcome {
  const home = findHome(surroundings);
  const { settings, project } = home.config;
  const places = {
    root: home.root,
    rule: home.rootRule,
    state: home.stateFolder,
    userConfig: userConfigFile(home),
    projectConfig: project?.file ?? null,
  };
  const placeRows = Object.entries(places).map(([name, value]) => [name, value ?? '(none)']);
  const settingRows = Object.entries(settings).map(([name, value]) => [name, JSON.stringify(value)]);
  return { text: `${table(placeRows)}\n\n${table(settingRows)}`, json: { ...places, settings } };
}

function trust(surroundings: Surroundings, warn: (message: string) => void): Outcome {
  const wasDamaged = mendTrustedRoots(surroundings, warn);
  const { project } = loadConfig(surroundings);
  if (!project && wasDamaged) return { text: 'No project may move the root now.', json: { file: null, root: null } };
  if (!project) throw new KitError('usage', 'There is no handoff.config.json in this folder or above it.');
  const { file, root = null } = project;
  if (root !== null) trustRoot(file, root, surroundings, warn);
  const text =
    root === null
      ? `${file} does not move the root, so it needs no trust.`
      : `${file} may now keep handoffs in ${root}.`;
  return { text, json: { file, root } };
}

function set(surroundings: Surroundings, key: string, value: unknown): Outcome {
  if (key === 'reviewer.harness' && typeof value === 'string') launchable(requireHarness(value));
  const file = updateUserConfig({ [key]: value }, surroundings);
  return {
    text: `${key} ${value === undefined ? 'is unset' : `= ${JSON.stringify(value)}`} in ${file}`,
    json: { file, key, value: value ?? null },
  };
}

/** The setting is saved all the same, since the file may be written next. */
function ownPolicyWarnings(surroundings: Surroundings): string[] {
  try {
    const file = loadConfig(surroundings).user?.policy;
    return file === undefined ? [] : warningsAboutPolicy(file);
  } catch (error) {
    return [`${messageOf(error)} Until that is mended, the runtime and its hook allow nothing.`];
  }
}
