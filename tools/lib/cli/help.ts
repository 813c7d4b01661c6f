import type { Program } from './program.ts';
import { table } from './table.ts';
import { COMMON_OPTIONS, type OptionSpec, type Verb } from './verb.ts';

export function programHelp({ name, summary, verbs }: Program): string {
  const rows = Object.entries(verbs)
    .filter(([, entry]) => !entry.hidden)
    .map(([verb, entry]) => [verb, entry.summary]);
  return [
    `Usage: ${name} VERB [OPTIONS]`,
    summary,
    `Verbs:\n${table(rows, '  ')}`,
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
