import { writeFileSync } from 'node:fs';
import type { Surroundings } from '../places/user-folders.ts';
import { findProgram } from '../process/find-program.ts';
import { runProcessSync } from '../process/run-sync.ts';
import { nodeOs } from '../process/slow-builtins.ts';
import type { Access } from './access.ts';

/** Runs queries whose rows have the one column `line`, in one transaction. */
export interface Reader {
  collect(access: Access, queries: readonly string[]): string[];
  writeTo(descriptor: number, access: Access, queries: readonly string[]): void;
}

interface Database {
  exec(sql: string): void;
  prepare(sql: string): { iterate(): Iterable<{ readonly line: string }> };
  close(): void;
}

type DatabaseClass = new (uri: string, options: { readOnly: true }) => Database;

export function findReader(surroundings: Surroundings): Reader | undefined {
  const builtIn = loadBuiltIn();
  if (builtIn) return builtInReader(builtIn);
  return findProgram('sqlite3', surroundings) ? programReader(surroundings) : undefined;
}

function loadBuiltIn(): DatabaseClass | undefined {
  // Some releases announce on stderr that the module is experimental.
  const { emitWarning } = process;
  process.emitWarning = (): void => {};
  try {
    const { createRequire } = process.getBuiltinModule('node:module');
    const { DatabaseSync }: { DatabaseSync: DatabaseClass } = createRequire(import.meta.filename)('node:sqlite');
    // Releases from before this method may take a URI for a file's name.
    return 'location' in DatabaseSync.prototype ? DatabaseSync : undefined;
  } catch {
    return undefined;
  } finally {
    process.emitWarning = emitWarning;
  }
}

function builtInReader(DatabaseSync: DatabaseClass): Reader {
  function* rows({ uri, setup }: Access, queries: readonly string[]): Generator<string> {
    const database = new DatabaseSync(uri, { readOnly: true });
    try {
      database.exec(`${setup} BEGIN;`);
      for (const query of queries) {
        const statement = database.prepare(query);
        for (const { line } of statement.iterate()) yield line;
      }
    } finally {
      database.close();
    }
  }
  return {
    collect: (access, queries) => [...rows(access, queries)],
    writeTo(descriptor, access, queries): void {
      for (const line of rows(access, queries)) writeFileSync(descriptor, `${line}\n`);
    },
  };
}

function programReader(surroundings: Surroundings): Reader {
  const run = ({ uri, setup }: Access, queries: readonly string[], descriptor?: number): Buffer => {
    const { devNull } = nodeOs();
    // `-init` keeps the user's ~/.sqliterc from changing the output. The setup's answers are dropped.
    const command = ['sqlite3', '-batch', '-bail', '-readonly', '-init', devNull, uri];
    const script = [
      `.output '${devNull}'`,
      setup,
      '.output stdout',
      'BEGIN;',
      ...queries.map((query) => `${query};`),
      '',
    ];
    const { exitCode, stdout, stderr } = runProcessSync(command, {
      surroundings,
      input: script.join('\n'),
      stdout: descriptor,
    });
    if (exitCode !== 0) throw new Error(causeIn(stderr));
    return stdout;
  };
  return {
    collect: (access, queries) => run(access, queries).toString().split('\n').slice(0, -1),
    writeTo(descriptor, access, queries): void {
      run(access, queries, descriptor);
    },
  };
}

/** From `Parse error near line 5: no such table: todos (1)`, the words that `node:sqlite` would use. */
function causeIn(stderr: string): string {
  const [firstLine = ''] = stderr.trim().split('\n');
  return firstLine.replace(/^.*?error(?: near line \d+)?: | \(\d+\)\s*$/gi, '') || 'sqlite3 failed';
}
