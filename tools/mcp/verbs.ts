import type { Program } from '../lib/cli/program.ts';

/** The verbs that the `handoff` executable takes on for the server. */
export const MCP: Program = {
  name: 'handoff',
  script: 'handoff',
  summary: 'Offers the verbs to agents as MCP tools.',
  verbs: {
    mcp: {
      summary: 'Serve sessions and reviews to an agent over MCP',
      readsOnly: false,
      load: () => import('./commands/serve.ts'),
    },
    'mcp-call': {
      summary: 'Answer one tool call for the MCP server',
      readsOnly: false,
      hidden: true,
      load: () => import('./commands/call.ts'),
    },
  },
};
