import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EDIT, placeOf } from '../../support/change.ts';
import { analyse, TOTAL } from './support.ts';

function assertUses(t, files, after?) {
  const { references, marked } = analyse(t, files, after);
  assert.deepEqual(references('total').sort(), marked());
}

test('every form of import leads to the declaration, and a namesake does not', (t) => {
  assertUses(t, {
    'shop/__init__.py': 'from .cart import total as total, total as sum_up\n__all__ = ["total", "sum_up"]\n',
    'shop/cart.py': TOTAL,
    'shop/other.py': `${TOTAL}total(1)\n`,
    'shop/deep/pay.py': `
from .. import cart, other
from ..cart import (  # a comment (with brackets)
    total as t,
)
cart.total(1)  # use
other.total(1)
t(1)  # use
`,
    'main.py': `
import shop.cart, shop.cart as c
import numpy
shop.cart.total(1)  # use
shop.total(1)  # use
c.total(1)  # use
(c
  .total(1))  # use
numpy.total(1)
`,
    'late.py': `
def f():
    from shop import sum_up
    return sum_up(1)  # use
def g():
    return sum_up(1)
try: from fast import total
except ImportError: from shop.cart import \\
    total
total(1)  # use
`,
    'compat.py': 'import shop.cart as basket\n',
    'far.py': 'from compat import basket\nbasket.total(1)  # use\n',
  });
});

test('a star takes what `__all__` lists, or else every public name, through circles too', (t) => {
  assertUses(t, {
    'shop/__init__.py': 'from .cart import *\nfrom .circle import *\n',
    'shop/cart.py': TOTAL,
    'shop/circle.py': 'from shop import *\ntotal(1)  # use\n',
    'shop/closed.py': 'from .cart import total\n__all__ = ["other"]\n',
    'shop/grown.py': 'from .cart import total\n__all__ = []\n__all__ += ["total"]\n',
    'shop/other.py': TOTAL,
    'a.py': 'from shop import *\ntotal(1)  # use\n',
    'b.py': 'from shop.closed import *\ntotal(1)\n',
    'c.py': 'from shop.grown import *\ntotal(1)  # use\n',
    'd.py': 'from shop import *\nfrom shop.other import *\ntotal(1)\n',
  });
});

test('a star that does not pass the name on leaves an earlier one that does', (t) => {
  assertUses(t, {
    'shop/__init__.py': 'from .cart import *\nfrom .closed import *\n',
    'shop/cart.py': TOTAL,
    'shop/closed.py': 'from .cart import total\n__all__ = []\n',
    'a.py': 'from shop import total\ntotal(1)  # use\n',
  });
});

test('src layouts, namespace packages and several projects resolve to the nearest', (t) => {
  const files = {
    'api/pyproject.toml': '',
    'api/src/acme/cart.py': TOTAL,
    'api/src/acme/cart.pyi': 'def total(a: int) -> int: ...\n',
    'api/tests/test_cart.py': 'from acme.cart import total\ntotal(1)  # use\n',
    'sdk/pyproject.toml': '',
    'sdk/src/acme/pay.py': 'from acme import cart\ncart.total(1)  # use\n',
    'sdk/src/acme/stub.pyi': 'from acme.cart import total\nx = [total]  # use\n',
    'fork/pyproject.toml': '',
    'fork/src/acme/cart.py': TOTAL,
    'fork/run.py': 'from acme.cart import total\ntotal(1)\n',
  };
  assertUses(t, files, { 'api/src/acme/cart.py': EDIT });
});

test("a package's own module does not hide the standard library's or a dependency's", (t) => {
  const files = {
    'shop/__init__.py': '',
    'shop/json.py': TOTAL,
    'shop/a.py': 'import json\nfrom . import json as own\njson.total(1)\nown.total(1)  # use\n',
  };
  assertUses(t, files, { 'shop/json.py': EDIT });
});

test("Python's scopes decide what a name means", (t) => {
  assertUses(t, {
    'shop/cart.py': `${TOTAL}
def parameter(total, *args): return total
def default(total=total): pass  # use
def assigned_later():
    print(total)
    total = 1
def declared_global():
    global total  # use
    total = 1  # use
def outer():
    total = 1
    def inner():
        nonlocal total
        total = 2
class Holder:
    before = total  # use
    total = total  # use
    after = total
    listed = [total for _ in ()]  # use
    def method(self):
        return total  # use
    def attribute(self):
        return self.total
[total for total in ()]
[total for total in total]  # use
f = lambda total: total
g = (lambda total: 1, total)  # use
def walrus():
    [(total := x) for x in ()]
    return total
def bound_by_with():
    with (open() as a, open() as total): return total
def bound_by_except():
    try: pass
    except Error as total: return total
def bound_by_for():
    for a, (b, *total) in (): return total
def subscript():
    total[0], total.x = 1, 2  # use
def captured(x):
    match x:
        case Point(x=[1, *total]) if total: return total
def compared(x):
    match x:
        case total.ONE: pass  # use
        case Point(total=1): pass
def generic[total](a: total): pass
call(total=1)
match = total  # use
`,
  });
});

test('f-strings and quoted types are code; other strings and comments are not', (t) => {
  assertUses(t, {
    'shop/cart.py': `${TOTAL}
# total(1)
"""total(1)"""
f"{{total}} \\N{total} {x:total}"
f"{total(1)!r:>5}"  # use
f"{x:{total}}"  # use
f"{total=}"  # use
rf"\\{d["a"] + total}"  # use
f'''
{total}'''  # use
def a(x: "list[total]"): pass  # use
def b(x: Literal["total"], y: Annotated[int, "total"]): pass
c = Optional["total"]  # use
d = cast("total", 1)  # use
e = prices["total"]
type F = "total"  # use
`,
  });
});

test('a byte order mark, CRLF, tabs and no final line break change nothing', (t) => {
  assertUses(t, {
    'shop/cart.py':
      '\ufefftotal = 0 + 1\r\ndef f(a):\r\n\tif a:\r\n\t\treturn \\\r\n total  # use\r\ndef g(total):\r\n\treturn total',
    'main.py': '\ufefffrom shop.cart import \\\r\n  total\r\nprint(total)  # use',
  });
});

test('a copy, a loader and a dotted string are indirect references', (t) => {
  const { references, indirect, marked } = analyse(t, {
    'shop/cart.py': `${TOTAL}sum_up = total  # use\n`,
    'a.py': 'from shop.cart import sum_up\nsum_up(1)  # name\n',
    'b.py': 'import importlib\ndef f():\n    cart = importlib.import_module("shop.cart")\n    cart.total(1)  # name\n',
    'c.py': 'HOOKS = ["shop.cart.total"]  # name\nOTHER = "other.total"\n',
    'd.py': 'from shop import cart\ngetattr(cart, "total")  # name\n',
  });
  assert.deepEqual(references('total'), marked());
  assert.deepEqual(indirect('total'), marked('name'));
});

test('what still asks for a deleted declaration is found, unless it only moved', (t) => {
  const files = {
    'shop/__init__.py': 'from .cart import total\n',
    'shop/cart.py': `def pay():\n    return total(1)  # use\n${TOTAL}`,
    'a.py': 'import shop\nshop.total(1)  # use\n',
  };
  const deleted = analyse(t, files, { 'shop/cart.py': [TOTAL, ''] });
  assert.deepEqual(deleted.uses('total'), deleted.marked());
  assert.deepEqual(deleted.gaps('unresolved-module').map(placeOf), ['shop/__init__.py:1']);
  const moved = analyse(t, files, { 'shop/cart.py': [TOTAL, 'from .sums import total\n'], 'shop/sums.py': TOTAL });
  const old = moved.evidence.changes.find(({ status }) => status === 'deleted');
  assert.deepEqual(
    old.paths.map(({ kind }) => kind),
    ['change-only'],
  );
  assert.deepEqual(moved.gaps('unresolved-module'), []);
});

test('a removed file, re-export or import names the files that it breaks', (t) => {
  const { gaps } = analyse(
    t,
    {
      'shop/__init__.py': 'from .cart import total\nVERSION = 1\n',
      'shop/cart.py': `import os\n${TOTAL}os.getcwd()\n`,
      'shop/gone.py': 'LIMIT = 1\n',
      'a.py': 'from shop import total\n',
      'b.py': '\nfrom shop import gone\n',
    },
    { 'shop/__init__.py': 'VERSION = 1\n', 'shop/gone.py': null, 'shop/cart.py': ['import os\n', ''] },
  );
  assert.deepEqual(
    gaps('unresolved-module')
      .map((gap) => `${placeOf(gap)} ${gap.detail}`)
      .sort(),
    [
      'a.py:1 no longer exported by shop/__init__.py',
      'b.py:2 removed by this change',
      'shop/cart.py:3 no longer imported',
    ],
  );
});

test('a name that `__all__` no longer lists breaks the files that took it by a star', (t) => {
  const { gaps } = analyse(
    t,
    {
      'shop/cart.py': `__all__ = [\n    "pay",\n    "total",\n]\n${TOTAL}`,
      'a.py': 'from shop.cart import *\ntotal(1)\n',
      'b.py': 'from shop.cart import total\ntotal(1)\n',
    },
    { 'shop/cart.py': ['    "total",\n', ''] },
  );
  assert.deepEqual(gaps('unresolved-module').map(placeOf), ['a.py:2']);
});
