// What an option of a check does to its scope.
import type { Check } from './check.ts';
import type { Scope } from './scope.ts';

/** `manner` is for an option that changes how a run is shown, how fast it goes or how soon it stops. */
export type Effect = keyof Scope | 'manner';

export interface OptionMeaning {
  readonly effect: Effect;
  readonly takesValue: boolean;
}

/** Patterns for the names of options, separated by spaces. One that takes a value ends in `=`. */
type Options = Partial<Record<Effect, string>>;

/** By the start of a check's name. These are tried first, since one letter means different things to different tools. */
const OWN_OPTIONS: readonly (readonly [RegExp, Options])[] = [
  [/^(?:go|gotestsum)\b/, { manner: 'c p=' }],
  [/^cargo /, { additions: 'D= deny=' }],
  [/^(?:vue-)?tsc$/, { configs: 'p= project=' }],
  [/^py\.?test$/, { manner: 'p= W= cov= l showlocals ff failed-first capture= dist= log-cli-level= junitxml=' }],
  [/^(?:tox|nox)\b/, { manner: 'p r recreate' }],
  [/^mvnw?\b/, { manner: 'e o U T= am ntp batch-mode no-transfer-progress fae fail-at-end' }],
  [
    /^gradlew?\b/,
    { manner: 'i rerun rerun-tasks (?:no-)?(?:build|configuration)-cache warning-mode= max-workers=', others: 'x=' },
  ],
  [/^dotnet /, { manner: 'v= c= l= configuration= nologo no-build tl= blame collect=' }],
  [/^rspec$/, { manner: 'f= f[dp] b backtrace order= profile=' }],
  [
    /^(?:turbo|nx|npm|pnpm|yarn|bun run)\b/,
    { manner: 'force skip-nx-cache ui= log-order= output-logs= output-style=' },
  ],
];

const COMMON_OPTIONS: Options = {
  filters: '[gkmte]= run= Dtest= grep= filter= tests= test-?[nN]ame-?[pP]attern= example= (?:FullName|Tag)Filter=',
  manner: `
    [qvsxB]+ r[aAfE]+ j\\d+ verbose quiet silent bail fail-?fast no-fail-fast continue (?:no-)?colou?rs? no-header
    no-?capture runInBand pretty json cover coverage no-cov no-coverage no-cache cache fix write unsafe noEmit locked
    offline passWithNoTests forceExit detectOpenHandles ci PassThru EnableExit stacktrace info no-restore dots
    disable-warnings only-failures count= (?:test)?-?timeout= parallel= n= j= jobs= workers= maxWorkers= concurrency=
    test-threads= maxfail= tb= reporter= test-reporter= console= format= output= o= output-format= message-format=
    coverprofile= covermode= cov-report= durations= verbosity= logger= watch(?:All)?= seed= max-diagnostics=
    max-issues-per-linter= max-same-issues= elide-lines=`,
  configs: 'c= config= config-file= tsconfig= settings= file=',
  additions: `
    race all-features all-targets workspaces? ws r recursive all strict release ignored include-ignored
    tags= build-tags= features=`,
  targets: 'path=',
};

const UNKNOWN: OptionMeaning = { effect: 'others', takesValue: true };
const OWN = OWN_OPTIONS.map(([checks, options]) => ({ checks, meanings: compiled(options) }));
const COMMON = compiled(COMMON_OPTIONS);

export function meaningOf(option: string, { name }: Check): OptionMeaning {
  // Vitest's `--run` only turns watching off. Go's `-run` picks tests.
  if (option === '--run') return { effect: 'manner', takesValue: false };
  const own = OWN.find(({ checks }) => checks.test(name))?.meanings ?? [];
  return [...own, ...COMMON].find(({ pattern }) => pattern.test(option)) ?? UNKNOWN;
}

/** Case tells one letter from another. In a longer name it does not count, as PowerShell ignores it. */
function compiled(options: Options): (OptionMeaning & { readonly pattern: RegExp })[] {
  return Object.entries(options).flatMap(([effect, names]) =>
    names
      .trim()
      .split(/\s+/)
      .map((written) => {
        const name = written.replace(/=$/, '');
        const pattern = new RegExp(`^--?(?:${name})$`, /^(?:\w|\[\w+\])$/.test(name) ? '' : 'i');
        return { effect: effect as Effect, takesValue: name !== written, pattern };
      }),
  );
}
