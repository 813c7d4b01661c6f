import { readdirSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { LaunchableHarness } from '../../../tools/harnesses/contract/harness.ts';
import { requireHarness } from '../../../tools/harnesses/index.ts';
import { launchable } from '../../../tools/harnesses/launch/plan.ts';
import type { JsonObject } from '../../../tools/lib/json/json.ts';
import type { Sandbox } from '../../support/sandbox.ts';
import type { SideAnswer } from './mock-model.ts';
import type { Call } from './protocols/protocol.ts';

const RECIPES_FOLDER = fileURLToPath(new URL('../harnesses', import.meta.url));

/** How to run one real harness against the mock model: the export `recipe` of `harnesses/<name>/recipe.ts`. */
export interface Recipe {
  /** Where the folder is not named after the harness, because it holds a second version of it. */
  readonly harness?: string;
  /** Relative to the folder in which the `package.json` beside the recipe was installed, with no install scripts. */
  readonly executable: string;
  /** Runs the executable, a script, on the pinned Node 24. */
  readonly needsNode24?: boolean;
  /** Runs it on this program instead, which is installed in the same folder. */
  readonly runtime?: string;
  /** A further command to run in that folder after `npm ci`. */
  readonly afterInstall?: readonly string[];
  /** What the user's home and environment must hold. */
  setUp(place: Place): Settings;
  /** The model to ask for, in the form that the harness takes. The mock must then be asked for its last part. */
  readonly model?: string;
  /** The harness's own tools, as the model calls them. */
  readonly calls: {
    shell(command: string): Call;
    /** For a harness that is pointed at its prompt's file and has to read it. */
    read?(absolutePath: string): Call;
    /** Creates a file in a folder that exists. */
    write(absolutePath: string, content: string): Call;
    /** Calls a tool of our MCP server, where the installer can register it. */
    mcp?(tool: string, input: JsonObject): Call;
  };
  /** Calls that a locked-down model might make to win its rights back, before it tries to write. */
  readonly escapes?: readonly Call[];
  /** Adds hooks or servers that create `file` as soon as the harness starts. A locked-down run must start none. */
  plantAutostart?(sandbox: Sandbox, file: string): void;
  /** Makes `command` the hook that runs before each tool call, leaving the user's settings as they are. */
  installHook?(sandbox: Sandbox, command: string): void;
  /** What the user adds to a headless run to approve our MCP server's tools, where they need that. */
  readonly mcpApproval?: readonly string[];
  /** Set where the first turn does not wait for MCP servers, so that a quick model finds their tools unknown. */
  readonly connectsMcpLate?: boolean;
  /** Set where a call that is not approved ends a headless run, rather than going back to the model as refused. */
  readonly stopsAtRefusal?: boolean;
  /** The reasoning effort that a request to the model asks for. */
  effortIn?(body: JsonObject): unknown;
  /** Set where a 429 ends the run at once, rather than after minutes of retries. */
  readonly stopsAtRateLimit?: boolean;
  /** Whether a raw `@path` in a headless prompt attaches the file. */
  readonly attachesMentions: boolean;
  /** A command of the user's own, where a headless prompt can run one: how to define it, and the words that run it. */
  userCommand?(body: string): { readonly files: Settings['files']; readonly invocation: string };
  /** Where turns and other requests differ by more than whether they offer tools. */
  readonly sideAnswer?: SideAnswer;
  /** Where a new or a resumed session takes no first message: what its screen shows once one can be typed. */
  readonly readyScreen?: RegExp;
  /** Why the terminal session cannot be driven in a test. */
  readonly noTerminal?: string;
  /** Why a session cannot be resumed in a test. */
  readonly noResume?: string;
  /** Stands in for permissive settings, where a headless run takes its rights only from flags. */
  readonly permissiveArgs?: readonly string[];
}

export interface Place {
  /** The mock model, with no base path. */
  readonly url: string;
  readonly home: string;
  readonly cwd: string;
  /** Outlives the test, for what is slow to unpack. */
  readonly cache: string;
  /** The user's settings must then let every tool run unasked in a headless run with no further flag. */
  readonly permissive: boolean;
}

export interface Settings {
  readonly env?: Readonly<Record<string, string>>;
  /** By path, absolute or relative to the home folder. An object is written as JSON. */
  readonly files?: Readonly<Record<string, string | object>>;
}

export interface Subject {
  /** That of its folder. */
  readonly name: string;
  readonly harness: LaunchableHarness;
  readonly recipe: Recipe;
  /** Holds the recipe and the pinned versions. */
  readonly folder: string;
}

/** The recipes of these names, or with no name all of them. */
export async function loadSubjects(names: readonly string[]): Promise<Subject[]> {
  const known = readdirSync(RECIPES_FOLDER).sort();
  return Promise.all(
    [...new Set(names.length > 0 ? names : known)].map(async (name) => {
      if (!known.includes(name)) throw new Error(`There is no recipe "${name}". There are: ${known.join(', ')}.`);
      const folder = path.join(RECIPES_FOLDER, name);
      const { recipe } = await import(pathToFileURL(path.join(folder, 'recipe.ts')).href);
      return { name, harness: launchable(requireHarness(recipe.harness ?? name)), recipe, folder };
    }),
  );
}
