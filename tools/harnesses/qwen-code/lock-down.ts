/** Qwen Code has no list of allowed tools that covers them all, so each one that does more than read is named. */
const EXCLUDED_TOOLS = [
  ...['edit', 'write_file', 'notebook_edit', 'save_memory'],
  ...['run_shell_command', 'monitor', 'exec', 'workflow', 'skill', 'lsp'],
  ...['enter_plan_mode', 'exit_plan_mode', 'enter_worktree', 'exit_worktree', 'ask_user_question'],
  ...['agent', 'create_sub_session', 'list_agents', 'send_message', 'task_stop', 'team_create', 'team_delete'],
  ...['cron_create', 'cron_list', 'cron_delete', 'loop_wakeup', 'get_goal', 'update_goal', 'propose_goal'],
  ...['web_fetch', 'web_search', 'image_gen', 'read_mcp_resource', 'artifact', 'record_artifact', 'record_source'],
  ...['report_findings', 'tool_search', 'tool_call'],
];

/**
 * Safe mode drops the user's and the project's allow rules, hooks and MCP servers; a release that lacks it refuses to
 * start. Plan mode stands behind the list, for any tool that a later release adds.
 */
export const LOCK_DOWN = ['--safe-mode', '--approval-mode=plan', `--exclude-tools=${EXCLUDED_TOOLS.join(',')}`];
