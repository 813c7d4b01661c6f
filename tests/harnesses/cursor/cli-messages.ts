// Made-up messages, in the shapes that Cursor's CLI stores.
export const text = (words: string) => ({ type: 'text', text: words });
export const asked = (words: string) => ({
  role: 'user',
  content: [text(`<timestamp>Sunday</timestamp>\n<user_query>\n${words}\n</user_query>`)],
});
export const reply = (words: string) => ({ role: 'assistant', content: [text(words)] });
export const line = ({ role, content }) => ({ role, message: { content } });
export const OPENING = [
  { role: 'system', content: 'Be useful.' },
  { role: 'user', content: '<user_info>\nShell: zsh\nWorkspace Path: /shop\n</user_info>' },
];

let calls = 0;

export function used(toolName: string, args: unknown, result: string, isError = false) {
  const toolCallId = `call${++calls}`;
  const providerOptions = { cursor: { highLevelToolCallResult: { isError } } };
  return [
    { role: 'assistant', content: [{ type: 'tool-call', toolCallId, toolName, args }] },
    { role: 'tool', content: [{ type: 'tool-result', toolCallId, toolName, result }], providerOptions },
  ];
}

export const ran = (command, code, output) =>
  used(
    'Shell',
    { command },
    `Exit code: ${code}\n\nCommand output:\n\n\`\`\`\n${output}\`\`\`\n\nDone in 3 ms.`,
    code !== 0,
  );
