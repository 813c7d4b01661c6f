import type { Word } from '../../lib/shell/syntax.ts';
import { literalWord } from '../../lib/shell/words.ts';
import { realPath, statsOf } from '../policy/paths.ts';
import type { Places } from '../policy/places.ts';
import type { Act, Subject } from './act.ts';
import type { Scope } from './expand.ts';
import { actsOnWord, locate } from './path-acts.ts';

/** In `source:target:options` or `type=bind,source=…`. A source that is a plain name is a volume. */
const SOURCE = /^((?:[A-Za-z]:[\\/]|[./~])[^:]*):|(?:^|,)(?:source|src)=((?:[A-Za-z]:|[./~])[^,]*)/;
const READ_ONLY = /[:,](?:ro|readonly)(?:=true)?(?:,|$)/;

/** A container's root user gets past file permissions, so a mounted folder counts as changed even if read-only. */
export function actsOnMount({ text }: Word, scope: Scope, places: Places, subjects: readonly Subject[]): Act[] {
  const [, short, long] = SOURCE.exec(text) ?? [];
  const source = short ?? long;
  if (source === undefined) return [];
  const file = realPath(locate(source, scope));
  const onlyReads = (READ_ONLY.test(text) && statsOf(file)?.isFile()) || places.isToolchain(file);
  return actsOnWord(literalWord(source), onlyReads ? 'read' : 'write', scope, subjects);
}
