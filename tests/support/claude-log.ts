/** Writes a Claude Code session row by row. Each row follows the one before, unless `from` says otherwise. */
export function claudeLog(sessionId = 'session-1', cwd = '/home/dev/shop-api') {
  const rows: Record<string, unknown>[] = [];
  let parentUuid: string | null = null;
  let clock = Date.UTC(2026, 0, 5, 9);
  let ids = 0;

  const log = {
    rows,
    /** Adds a row of the conversation, and returns its uuid. */
    row(fields: Record<string, unknown>) {
      const uuid = `uuid-${++ids}`;
      log.bare({ parentUuid, isSidechain: false, cwd, sessionId, gitBranch: 'main', uuid, ...fields });
      parentUuid = uuid;
      return uuid;
    },
    bare(fields: Record<string, unknown>) {
      clock += 1000;
      rows.push({ timestamp: new Date(clock).toISOString(), ...fields });
    },
    from(uuid: string | null) {
      parentUuid = uuid;
      return log;
    },
    user: (content: unknown, fields = {}) => log.row({ type: 'user', message: { role: 'user', content }, ...fields }),
    block: (block: object, message = {}, fields = {}) =>
      log.row({
        type: 'assistant',
        message: { id: `msg-${++ids}`, role: 'assistant', model: 'model-1', content: [block], ...message },
        ...fields,
      }),
    say: (text: string) => log.block({ type: 'text', text }, { stop_reason: 'end_turn' }),
    call(name: string, input: object, message = {}) {
      const id = `call-${++ids}`;
      return { id, uuid: log.block({ type: 'tool_use', id, name, input }, { stop_reason: 'tool_use', ...message }) };
    },
    result: (id: string, content: unknown, isError = false, toolUseResult: unknown = {}) =>
      log.user([{ type: 'tool_result', tool_use_id: id, content, is_error: isError }], { toolUseResult }),
    tool: (name: string, input: object, content: unknown = 'ok', isError = false, toolUseResult: unknown = {}) =>
      log.result(log.call(name, input).id, content, isError, toolUseResult),
    bash: (command: string, exitCode = 0, output = '') =>
      log.tool('Bash', { command }, exitCode === 0 ? output : `Exit code ${exitCode}\n${output}`, exitCode !== 0),
    edit: (file: string) => log.tool('Edit', { file_path: `${cwd}/${file}` }),
    todos: (...todos: [string, string][]) =>
      log.tool('TodoWrite', { todos: todos.map(([content, status]) => ({ content, status })) }),
    text: () => jsonLines(rows),
  };
  return log;
}

export type ClaudeLog = ReturnType<typeof claudeLog>;

export const jsonLines = (records: readonly unknown[]) =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');
