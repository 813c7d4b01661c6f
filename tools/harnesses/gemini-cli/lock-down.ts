import path from 'node:path';
import type { Launch } from '../contract/program.ts';

/** No approval mode holds: headless, the model may leave plan mode by itself, and then everything is allowed. */
const POLICY = `[[rule]]
toolName = "*"
decision = "deny"
priority = 998

[[rule]]
toolName = ["read_file", "list_directory", "glob", "grep_search"]
decision = "allow"
priority = 999
`;

/** Their tools would be denied, but the servers would still start. */
const NO_ADDITIONS = ['--extensions=none', '--allowed-mcp-server-names=none'];

export function lockDown(scratch: string): Launch {
  const [adminPolicy, userPolicy] = [path.join(scratch, 'admin.toml'), path.join(scratch, 'user.toml')];
  // `--admin-policy` is ignored on a machine that has policies of its own. `--policy` then still outranks the user's.
  const policies = [`--admin-policy=${adminPolicy}`, `--policy=${userPolicy}`];
  return {
    args: ['--approval-mode=default', ...policies, ...NO_ADDITIONS, '--skip-trust'],
    // Settings are loaded before the flag is read, so the project's hooks, servers and commands stay out.
    env: { GEMINI_CLI_TRUST_WORKSPACE: 'false' },
    files: { [adminPolicy]: POLICY, [userPolicy]: POLICY },
  };
}
