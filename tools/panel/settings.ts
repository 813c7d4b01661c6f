import { canLaunch } from '../harnesses/contract/harness.ts';
import { findHarness, HARNESSES, requireHarness } from '../harnesses/index.ts';
import { userConfigFile } from '../lib/config/config.ts';
import { updateUserConfig } from '../lib/config/edit.ts';
import { DEFAULT_SETTINGS, type ReviewerSettings, type Settings } from '../lib/config/settings.ts';
import type { Home } from '../lib/handoff-root.ts';
import { loadSchema } from '../lib/json/schema.ts';
import { reviewerRoute } from '../review/auto/route.ts';
import { describeHarness, type HarnessChoice } from './harnesses/choice.ts';
import type { Panel } from './panel.ts';

const LIMIT_NAMES = ['maxRounds', 'maxHandoffChars', 'diffPerFileChars', 'maxDeliveriesPerMinute'] as const;
const ROUTE_PARTS = ['harness', 'model', 'effort'] as const;

export type LimitName = (typeof LIMIT_NAMES)[number];

export interface Limit {
  readonly name: LimitName;
  /** The user's own. `null` where the default holds. */
  readonly value: number | null;
  readonly default: number;
  readonly minimum: number | undefined;
  readonly maximum: number | undefined;
  /** What the project's config sets, which wins here. */
  readonly projectValue: number | null;
}

export interface ShownSettings {
  readonly file: string;
  readonly reviewer: ReviewerSettings;
  readonly readOnlyReviewer: boolean;
  readonly limits: readonly Limit[];
  readonly harnesses: readonly HarnessChoice[];
}

/** What is left out stays as it is, and `null` goes back to the default. `reviewer` is replaced whole. */
export type SettingsChange = Partial<Record<LimitName, number | null>> &
  Partial<Record<`reviewer.${keyof ReviewerSettings}`, string | null>> &
  Partial<Pick<Settings, 'reviewer' | 'readOnlyReviewer'>>;

export async function readSettings(panel: Panel): Promise<ShownSettings> {
  const home = panel.home();
  const { settings, user, project } = home.config;
  const { properties } = loadSchema('handoff.config');
  const limits = LIMIT_NAMES.map((name) => ({
    name,
    value: user?.settings[name] ?? null,
    default: DEFAULT_SETTINGS[name],
    minimum: properties?.[name]?.minimum,
    maximum: properties?.[name]?.maximum,
    projectValue: project?.settings[name] ?? null,
  }));
  return {
    file: userConfigFile(home),
    reviewer: withoutAlias(settings.reviewer),
    readOnlyReviewer: settings.readOnlyReviewer,
    limits,
    harnesses: await Promise.all(HARNESSES.filter(canLaunch).map((harness) => describeHarness(harness, home))),
  };
}

/** Saves all of it or nothing. A route that a new review would refuse is refused now. */
export async function saveSettings(home: Home, change: SettingsChange): Promise<{ readonly file: string }> {
  const { settings } = home.config;
  const { reviewer = settings.reviewer, readOnlyReviewer = settings.readOnlyReviewer } = change;
  const [harness, model, effort] = ROUTE_PARTS.map((part) => {
    const given = change[`reviewer.${part}`];
    return given === undefined ? reviewer[part] : (given ?? undefined);
  });
  if (Object.keys(change).some((key) => /^reviewer|^readOnlyReviewer$/.test(key))) {
    const route = { harness: harness && requireHarness(harness).name, model, effort };
    await reviewerRoute(route, { ...settings, reviewer: route, readOnlyReviewer });
  }
  const written = Object.entries(change).map(([key, value]) => [key, value ?? undefined]);
  return { file: updateUserConfig(Object.fromEntries(written), home) };
}

function withoutAlias(reviewer: ReviewerSettings): ReviewerSettings {
  const harness = findHarness(reviewer.harness ?? '');
  return harness ? { ...reviewer, harness: harness.name } : reviewer;
}
