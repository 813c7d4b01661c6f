import { readdirSync, readFileSync } from 'node:fs';
import { TOOL_FORMATS } from '../../../tools/handoff/checks/output/tool-formats.ts';

const FOLDER = new URL('../../fixtures/check-output/', import.meta.url);

export const printed = (name: string) => readFileSync(new URL(`${name}.txt`, FOLDER), 'utf8');

export const fixturesIn = (folder: string) =>
  readdirSync(new URL(folder, FOLDER)).map((file) => `${folder}/${file.replace(/\.txt$/, '')}`);

/** Every kept output of every tool. A tool without a folder throws. */
export const RUNS = TOOL_FORMATS.flatMap(({ tool }) =>
  fixturesIn(tool.toLowerCase().replace(/[^a-z\d]+/g, '-')).map((name) => ({
    name,
    tool,
    verdict: name.split(/[/.]/)[1],
    output: printed(name),
  })),
);

export const FAILED_RUNS = RUNS.filter(({ verdict }) => verdict === 'failed');
