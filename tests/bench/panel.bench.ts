import { firstLine } from '../panel/stage.ts';
import { type Bench, median } from './measure.ts';

const TURNS = 100_000;
const PAGES_READ = 25;

/** Wall time as the page sees it, since the server is one long process. */
export async function bench({ sandbox, scale, report }: Bench) {
  const sizes = { short: 100, long: TURNS * scale };
  for (const [session, turns] of Object.entries(sizes)) {
    const lines = Array.from({ length: turns }, (_, index) =>
      JSON.stringify({ session, role: index % 2 ? 'assistant' : 'user', text: `Turn ${index}. ${'word '.repeat(60)}` }),
    );
    const built = sandbox.run('handoff', ['build', '--source', sandbox.write(`${session}.jsonl`, lines.join('\n'))]);
    if (built.status !== 0) throw new Error(built.stderr);
  }

  const server = sandbox.start('handoff-panel', ['--port', '0', '--no-open']);
  try {
    const { origin, search } = new URL(await firstLine(server));
    const timeOf = async (route: string, id: keyof typeof sizes, query = '') => {
      const began = performance.now();
      const answer = await (await fetch(`${origin}/api/${route}${search}&id=${id}${query}`)).json();
      if (!answer.ok) throw new Error(answer.message);
      return performance.now() - began;
    };
    const verifying = await timeOf('handoff/proof', 'long');
    report(
      'first page of a long timeline',
      (await timeOf('handoff/timeline', 'long')) / verifying,
      1.5,
      '× its seal and gate',
    );

    const times = { short: [], long: [] };
    for (let page = 1; page <= PAGES_READ; page++) {
      times.short.push(await timeOf('handoff/timeline', 'short'));
      times.long.push(
        await timeOf('handoff/timeline', 'long', `&turn=${Math.floor((sizes.long * page) / PAGES_READ)}`),
      );
    }
    report('any later page', median(times.long) / median(times.short), 1.5, '× a page of a 100-turn timeline');
  } finally {
    server.child.kill();
    await server.ended;
  }
}
