import type { JsonObject } from '../../lib/json/json.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';

/** Where a harness lists its MCP servers, and what it writes down about one. */
export interface McpSetup {
  /** In YAML the servers are a list, and each has a `name`. */
  readonly syntax: 'json' | 'toml' | 'yaml';
  /** Set where the harness reads comments in its JSON. */
  readonly allowsComments?: true;
  userFile(surroundings: Surroundings): string;
  /** Set where only the harness may create the file. Until it has, the server is not registered. */
  readonly mustExist?: true;
  /** The folder that the harness creates while it rewrites the user's file, to keep other writers out. */
  userLock?(surroundings: Surroundings): string;
  /** Relative to the project's top folder. Absent where a project cannot have servers of its own. */
  readonly projectFile?: string;
  /** The key at the top of the file, under which the servers stand by name. */
  readonly section: string;
  /** What the harness would add to a file that has nothing else. */
  readonly blankFile?: JsonObject;
  /** A server on stdio. It must approve no tool: that is for the user to do. */
  entry(command: Command): JsonObject;
  /** The inverse of `entry`. It has no words where the entry starts no program. */
  commandOf(entry: JsonObject): readonly string[];
  /** Where a server gets only some variables: the key of its entry that lists the names of further ones. */
  readonly variablesKey?: string;
  /** Why the server in that file may not be used yet, and the cure. */
  obstacle?(file: string, isProject: boolean): string | undefined;
}

/** A program and its arguments. No shell reads them. */
export type Command = readonly [string, ...string[]];
