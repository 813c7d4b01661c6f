import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lines, placeOf } from '../../support/change.ts';
import { analyse, TOTAL } from './support.ts';

test('a pytest test is linked where the value reaches an assertion', (t) => {
  const { linkedTests, doubts } = analyse(t, {
    'shop/cart.py': TOTAL,
    'tests/test_cart.py': `
from shop.cart import total
def test_direct():
    assert total(1) == 2
async def test_variables():
    a, b = total(1)
    for c in a:
        assert c
def test_changed_object():
    items = []
    items.append(total(1))
    assert items
def test_raises():
    with pytest.raises(TypeError):
        total(None)
@pytest.mark.parametrize("a, b", [(total(1), 2)])
def test_parameters(a, b):
    assert a == b
class TestCart:
    @pytest.mark.skipif(WINDOWS, reason="")
    def test_method(self):
        np.testing.assert_equal(total(1), 2)
def test_overwritten():
    a = total(1)
    a = 2
    assert a
def test_helper():
    def never():
        assert total(1)
@pytest.mark.skip(reason="")
def test_skipped():
    assert total(1)
def test_skips_itself():
    pytest.skip()
    assert total(1)
`,
    'tests/test_off.py':
      'from shop.cart import total\npytestmark = [pytest.mark.skip]\ndef test_off():\n    assert total(1)\n',
  });
  assert.deepEqual(linkedTests, [
    'TestCart.test_method',
    'test_changed_object',
    'test_direct',
    'test_parameters',
    'test_raises',
    'test_variables',
  ]);
  assert.deepEqual(doubts, {
    test_overwritten: 'untraced',
    test_helper: 'untraced',
    test_skipped: 'skipped',
    test_skips_itself: 'skipped',
    test_off: 'skipped',
  });
});

test('a fixture leads to the tests that get it, and not to those that get a nearer one', (t) => {
  const asserts = (name: string) => `def ${name}(price):\n    assert price == 2\n`;
  const { linkedTests } = analyse(t, {
    'shop/cart.py': TOTAL,
    'conftest.py': 'pytest_plugins = ["tests.plugin"]\n',
    'tests/plugin.py': 'from shop.cart import total\n@pytest.fixture\ndef base():\n    yield total(1)\n',
    'tests/a/conftest.py': '@pytest.fixture(name="price")\ndef make_price(base):\n    return base\n',
    'tests/a/test_a.py': `${asserts('test_gets')}@pytest.mark.parametrize("price", [2])\n${asserts('test_parameter')}`,
    'tests/a/test_own.py': `@pytest.fixture\ndef price(): return 2\n${asserts('test_own')}`,
    'tests/b/test_b.py': asserts('test_elsewhere'),
  });
  assert.deepEqual(linkedTests, ['test_gets']);
});

test("a fixture's class tells which method a test calls", (t) => {
  const { linkedTests } = analyse(t, {
    'shop/cart.py': 'class Cart:\n    def get(self):\n        return 0 + 1\n',
    'tests/conftest.py':
      'from shop.cart import Cart\n@pytest.fixture\ndef cart(): return Cart()\n@pytest.fixture\ndef plain(): return {}\n',
    'tests/test_a.py': 'def test_cart(cart):\n    assert cart.get()\ndef test_plain(plain):\n    assert plain.get()\n',
  });
  assert.deepEqual(linkedTests, ['test_cart']);
});

test('unittest: assertions link, and what setUp builds is listed', (t) => {
  const direct = analyse(t, {
    'shop/cart.py': TOTAL,
    'shop/tests.py': `
from .cart import total
class Cases(unittest.TestCase):
    def test_equal(self):
        self.price = total(1)
        self.assertEqual(self.price, 2)
    def test_raises(self):
        self.assertRaises(TypeError, lambda: total(None))
@unittest.skip("")
class Off(unittest.TestCase):
    def test_off(self):
        self.assertTrue(total(1))
`,
  });
  assert.deepEqual(direct.linkedTests, ['Cases.test_equal', 'Cases.test_raises']);
  assert.deepEqual(direct.doubts, { 'Off.test_off': 'skipped' });
  const setUp = analyse(t, {
    'shop/cart.py': TOTAL,
    'shop/tests.py': `
from .cart import total
class Cases(unittest.TestCase):
    def setUp(self):
        self.price = total(1)
    def test_reads(self):
        self.assertEqual(self.price, 2)
    def test_other(self):
        self.assertEqual(1, 1)
`,
  });
  assert.deepEqual(setUp.doubts, { 'Cases.test_reads': 'untraced' });
});

test('a test that patches something on the path is no evidence, and its neighbours still are', (t) => {
  const { linkedTests, gaps } = analyse(t, {
    'shop/cart.py': TOTAL,
    'shop/pay.py': 'from .cart import total\ndef pay():\n    return total(1)\n',
    'tests/test_pay.py': `
from shop import pay
def test_real():
    assert pay.pay()
@mock.patch("shop.pay.total")
def test_patched(fake):
    assert pay.pay()
def test_monkey(monkeypatch):
    monkeypatch.setattr(pay, "total", len)
    assert pay.pay()
@mock.patch("other.total")
def test_namesake(fake):
    assert pay.pay()
`,
  });
  assert.deepEqual(linkedTests, ['test_namesake', 'test_real']);
  assert.deepEqual(
    gaps('mocked-module').map(({ line }) => line),
    [5, 9],
  );
});

test('a patch in a fixture of a conftest.py counts for the tests that the fixture runs before', (t) => {
  const testOf = (name: string, parameters = '') => `def test_${name}(${parameters}):\n    assert pay.pay()`;
  const patching = (head: string) => `${head}(monkeypatch):\n    monkeypatch.setattr("shop.pay.total", len)\n`;
  const file = (...parts: string[]) => lines('from shop import pay', parts);
  const { linkedTests, gaps } = analyse(t, {
    'shop/cart.py': TOTAL,
    'shop/pay.py': 'from .cart import total\ndef pay():\n    return total(1)\n',
    'tests/conftest.py': lines(patching('@pytest.fixture\ndef fake'), '@pytest.fixture', 'def client(fake): pass'),
    'tests/test_a.py': file(
      testOf('real'),
      testOf('asks', 'fake'),
      testOf('chain', 'client'),
      '@pytest.mark.usefixtures("fake")',
      testOf('marked'),
    ),
    'tests/test_b.py': file('pytestmark = pytest.mark.usefixtures("client")', testOf('file_marked')),
    'tests/auto/conftest.py': patching('@pytest.fixture(autouse=True)\ndef always'),
    'tests/auto/test_c.py': file(testOf('automatic')),
    'tests/auto/test_d.py': file('@pytest.fixture', 'def always(): pass', testOf('overridden')),
    'tests/auto/test_e.py': file('@pytest.fixture', 'def always(always): pass', testOf('extended')),
  });
  assert.deepEqual(linkedTests, ['test_overridden', 'test_real']);
  assert.deepEqual(gaps('mocked-module').map(placeOf).sort(), ['tests/auto/conftest.py:3', 'tests/conftest.py:3']);
});

test('a test that is linked through a name match says so', (t) => {
  const { brief } = analyse(t, {
    'shop/cart.py': 'class Cart:\n    def grand_total(self):\n        return 0 + 1\n',
    'tests/test_a.py': lines(
      'from shop.cart import Cart',
      'def test_sure():\n    assert Cart().grand_total()',
      'def test_guess(thing):\n    assert thing.grand_total()',
    ),
  });
  assert.deepEqual(brief().match(/(?<=^test \S+ ).*/gm), ['"test_sure"', '"test_guess" (matched by name only)']);
});
