import type { Program } from './program.ts';
import { table } from './table.ts';
import { COMMON_OPTIONS, type OptionSpec, type Verb } from './verb.ts';

/** The verbs and subcommands that are offered to people, with their summaries. */
export function listedIn({ verbs, subcommands = {} }: Program): Map<string, string> {
  const shown = Object.entries(verbs).filter(([, { hidden }]) => !hidden);
  return new Map([...shown, ...Object.entries(subcommands)].map(([name, { summary }]) => [name, summary]));
}

export function programHelp(program: Program): string {
  const listed = listedIn(program);
  const { name, summary, groups = { Verbs: [...listed.keys()] } } = program;
  const width = Math.max(...[...listed.keys()].map((verb) => verb.length));
  const rowsOf = (verbs: readonly string[]): string[][] =>
    verbs.map((verb) => [verb.padEnd(width), listed.get(verb) ?? '']);
  return [
    `Usage: ${name} VERB [OPTIONS]`,
    summary,
    ...Object.entries(groups).map(([heading, verbs]) => `${heading}:\n${table(rowsOf(verbs), '  ')}`),
    `"${name} VERB --help" gives a verb's options, examples and exit codes. "${name} --version" gives the version.`,
  ].join('\n\n');
}

export function verbHelp(command: string, verb: Verb): string {
  const options = Object.entries({ ...verb.options, ...COMMON_OPTIONS });
  const optionRows = options.map(([name, spec]) => [optionLabel(name, spec), spec.help]);
  return [
    `Usage: ${command} ${verb.usage}`.trimEnd(),
    verb.description,
    `Options:\n${table(optionRows, '  ')}`,
    `Examples:\n${verb.examples.map((example) => `  ${example}`).join('\n')}`,
    `Exit codes:\n${table(Object.entries(verb.exitCodes), '  ')}`,
  ].join('\n\n');
}

function optionLabel(name: string, spec: OptionSpec): string {
  const flag = spec.short ? `-${spec.short}, --${name}` : `--${name}`;
  return spec.type === 'boolean' ? flag : `${flag} ${spec.value}`;
}
