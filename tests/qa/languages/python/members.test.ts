import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PYTHON_SEARCHES } from '../../../../tools/qa/limits.ts';
import { placeOf, times } from '../../support/change.ts';
import { analyse, TOTAL } from './support.ts';

const cartWith = (method: string) => `class Cart:\n    def ${method}(self):\n        return 0 + 1\n`;

test('a method is matched where the class of the value is evident', (t) => {
  const { uses, marked } = analyse(t, {
    'shop/cart.py': `${cartWith('get')}
    def own(self):
        self.get()  # use
    @classmethod
    def make(cls):
        cls.get(None)  # use
        return cls()
class Heir(Cart):
    def other(self):
        self.get()  # use
class Override(Cart):
    def get(self):
        super().get()  # use
    def other(self):
        self.get()
class Stranger:
    def get(self): self.get()
`,
    'main.py': `
from shop.cart import Cart, Heir, Override, Stranger
from shop import cart as module
def annotated(a: Cart, b: "Heir | None", c: Optional[module.Cart], d: dict, e: list[Cart], f: dict[str, Cart]):
    a.get()  # use
    b.get()  # use
    c.get()  # use
    d.get()
    for one in e: one.get()  # use
    f["a"].get()  # use
def made():
    Cart.get(None)  # use
    Cart.make().get()  # use
    Override().get()
    Stranger().get()
    with Heir() as entered:
        entered.get()  # use
    getattr(Cart(), "get")  # use
    Cart().get = None
class Shop:
    def __init__(self):
        self.cart = Cart()
    @property
    def latest(self) -> Cart: ...
    def run(self):
        self.cart.get()  # use
        self.latest.get()  # use
`,
  });
  assert.deepEqual(uses('Cart.get'), marked());
  assert.deepEqual(uses('Cart.get', true), []);
});

test('a call on a base class or under a telling name is marked as a name match', (t) => {
  const { uses, marked } = analyse(t, {
    'shop/base.py': 'class Base:\n    def run(self):\n        self.add_up()  # name\n',
    'shop/cart.py': `from .base import Base\n${cartWith('add_up').replace('Cart', 'Cart(Base)')}`,
    'main.py': 'def f(thing):\n    thing.add_up()  # name\ndef g():\n    "text".add_up()\n',
  });
  assert.deepEqual(uses('Cart.add_up', true), marked('name'));
  assert.deepEqual(uses('Cart.add_up'), []);
});

test('an everyday name on an unknown value is a gap, and no caller', (t) => {
  const { uses, gaps } = analyse(t, { 'shop/cart.py': cartWith('get'), 'main.py': 'def f(thing):\n    thing.get()\n' });
  assert.deepEqual(uses('Cart.get', true), []);
  assert.deepEqual(gaps('untyped-member-use').map(placeOf), ['main.py:2']);
});

test("a constructor's users make objects, and a special method's use its operator", (t) => {
  const main = `
from shop.cart import Cart
def make(): return Cart()  # use
def typed(cart: Cart): return isinstance(cart, Cart)
def size(cart: Cart): return len(cart)  # name
def other(items: list): return len(items)
class Heir(Cart): pass  # use
`;
  const made = analyse(t, { 'shop/cart.py': cartWith('__init__'), 'main.py': main });
  assert.deepEqual(made.uses('Cart.__init__'), made.marked());
  const measured = analyse(t, { 'shop/cart.py': cartWith('__len__'), 'main.py': main });
  assert.deepEqual(measured.uses('Cart.__len__'), measured.marked('name'));
  assert.equal(measured.gaps('called-implicitly')[0].detail, 'a special name');
});

test("a field's users read it, or set it by keyword", (t) => {
  const { uses, marked } = analyse(t, {
    'shop/cart.py': '@dataclass\nclass Cart:\n    size: int = 0 + 1\n',
    'main.py': 'from shop.cart import Cart\ncart = Cart(size=1)  # use\ndict(size=1)\nprint(cart.size)  # use\n',
  });
  assert.deepEqual(uses('Cart.size'), marked());
});

test('a deleted method is still used, unless a base class has it', (t) => {
  const method = '    def get(self):\n        return 1\n';
  const main = 'from shop.cart import Cart\nCart().get()\n';
  const leftovers = (base: string) =>
    analyse(
      t,
      { 'shop/cart.py': `${base}class Cart(Base):\n    size = 1\n${method}`, 'main.py': main },
      { 'shop/cart.py': [method, ''] },
    ).uses('Cart.get');
  assert.deepEqual(leftovers('class Base: pass\n'), ['main.py:2']);
  assert.deepEqual(leftovers('class Base:\n    def get(self): pass\n'), []);
});

test('that there is no caller is said only where it is known', (t) => {
  const { gaps } = analyse(t, {
    'shop/cart.py': `
import threading
@app.route("/")
def routed(): return 0 + 1
def script(): return 0 + 1
def public(): return 0 + 1
def hidden(): return 0 + 1
@functools.cache
def unused(): return 0 + 1
class Worker(threading.Thread):
    def run(self): return 0 + 1
class Visitor:
    def visit(self, kind): return getattr(self, "visit_" + kind)()
    def visit_name(self): return 0 + 1
class Plain:
    def in_template(self): return 0 + 1
    @staticmethod
    def never(): return 0 + 1
`,
    'shop/__init__.py': 'from .cart import public\n',
    'pyproject.toml': '[project.scripts]\nshop = "shop.cart:script"\n',
    'templates/page.html': '{{ plain.in_template }}\n',
    'tools/run.py': 'sys.path.append("shop")\nfrom cart import hidden\n',
  });
  const doubts = [...gaps('called-implicitly'), ...gaps('unresolved-module').filter(({ detail }) => !detail)];
  assert.deepEqual(Object.fromEntries(doubts.map(({ symbol, file }) => [symbol, file])), {
    routed: 'shop/cart.py',
    script: 'pyproject.toml',
    public: 'shop/cart.py',
    hidden: 'tools/run.py',
    'Worker.run': 'shop/cart.py',
    'Visitor.visit_name': 'shop/cart.py',
    'Plain.in_template': 'templates/page.html',
  });
});

test('a module that is handed on whole may hide a caller', (t) => {
  const { gaps } = analyse(t, {
    'shop/cart.py': 'def total(): return 0 + 1\n',
    'typed.py': 'from shop import cart\nitem: "cart.Item"\n',
    'main.py': 'from shop import cart\ndef run(name):\n    return getattr(cart, name)()\n',
  });
  assert.deepEqual(gaps('untraced-module-use').map(placeOf), ['main.py:3']);
});

test('a path goes on only through sure matches, and stops fanning out once it has a test', (t) => {
  const callers = times(20, (n) => `def pay${n}(): return total(1)\n`).join('');
  const tests = times(20, (n) => `def test_${n}():\n    assert cart.pay${n}()\n`).join('');
  const { linkedTests, changeOf } = analyse(t, {
    'shop/cart.py': `${TOTAL}class Cart:\n    def add_up(self): return total(1)\n${callers}`,
    'tests/test_cart.py': `from shop import cart\ndef test_untyped(thing):\n    assert thing.add_up()\n${tests}`,
  });
  assert.deepEqual(
    linkedTests,
    times(PYTHON_SEARCHES.tested - 2, (n) => `test_${n}`),
  );
  assert.equal(changeOf('total').search, 'bindings-cut-short');
});
