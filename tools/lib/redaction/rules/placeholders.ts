const REFERENCE = /^(?:\$[{(]|#\{|\$[A-Za-z_]+$|\$[A-Z_]\w*$|\$\d$|\$env:|\{\{|\{[\w.]*\}$|%\w+%?$|<[^>]*>?$)/;
/** Struck out, by us or by another tool, or cut short as in `sk-...`. */
const STRUCK_OUT =
  /^[[<*_]{0,3}(?:redacted|masked|hidden|filtered)(?![\w-]*[a-z\d])|^[*.…•x]+$|^[a-z_-]{1,12}[_-](?:x{4,}|\*{3,})$|^[\w-]{1,12}(?:\.{3}|…)(?:$|<)/i;
/** A statement's parameter. */
const PARAMETER = /^\W{0,2}\w?\?$|^[:@][a-z_]*(?:password|token|key|secret)$|^%\(\w+/;
const INSTRUCTION =
  /^\[?(?:(?:[a-z]{2,4}[_-])?(?:your|insert|replace|paste|example|placeholder)(?:[_ -][a-z]+)+|(?:[a-z]+[_ -])+here|placeholder)\]?$/i;

/** `$TOKEN`, `${{ secrets.X }}`, `<your key>`, `your-api-key`, `?` or `****`: stands for a value, and is none. */
export function isPlaceholder(value: string): boolean {
  return REFERENCE.test(value) || STRUCK_OUT.test(value) || PARAMETER.test(value) || INSTRUCTION.test(value);
}
