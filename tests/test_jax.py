"""JAX's live objects, and what its printers really print."""

import pytest

import irgitdiff

jax = pytest.importorskip("jax", reason="needs JAX")
numpy = pytest.importorskip("numpy")
jnp = jax.numpy

X = numpy.ones(32, "float32")
FORMS = {
    "jaxpr": (lambda function: jax.make_jaxpr(function)(X), "jaxpr"),
    "nested jaxpr": (lambda function: jax.make_jaxpr(jax.jit(function))(X), "jaxpr"),
    "traced": (lambda function: jax.jit(function).trace(X), "jaxpr"),
    "computation": (lambda function: jax.jit(function).lower(X).compiler_ir("hlo"), "hlo"),
    "compiled": (lambda function: jax.jit(function).lower(X).compile(), "hlo"),
    "exported": (lambda function: jax.export.export(jax.jit(function))(X), "mlir"),
}


def model(last_weight):
    weights = numpy.array([*range(31), last_weight], "float32")
    return lambda x: jnp.tanh(x * weights)


@pytest.mark.parametrize(("form", "language"), FORMS.values(), ids=FORMS)
def test_a_live_object_is_compared_with_its_constants(form, language):
    before = form(model(0.5))
    assert irgitdiff.parse(before).language == language
    assert irgitdiff.compare(before, form(model(0.5))).mismatches == []
    assert [found.reason for found in irgitdiff.compare(before, form(model(0.5001))).mismatches] == ["constant-changed"]
    assert irgitdiff.compare(before, form(model(0.5001)), rtol=0.01).equal


@pytest.mark.parametrize(
    "constant",
    [
        lambda n: jax.random.key(n),
        lambda n: numpy.array([[True, n]], bool),
        lambda n: numpy.array([1j, n], "complex64"),
        lambda n: jnp.array([jnp.inf, jnp.nan, n], "bfloat16"),
        lambda n: numpy.copysign(numpy.float32([numpy.nan, 1]), numpy.float32([0.5 - n, 1])),
    ],
    ids=["key", "bool", "complex", "bfloat16", "the sign of NaN"],
)
def test_every_kind_of_constant_is_compared(constant):
    def traced(value):
        return jax.make_jaxpr(lambda: jnp.broadcast_to(value, (2, *value.shape)))()

    assert irgitdiff.compare(traced(constant(0)), traced(constant(0))).mismatches == []
    assert not irgitdiff.compare(traced(constant(0)), traced(constant(1))).equal


def references(x):
    cell, index = jax.new_ref(x), jnp.int32(x[0])
    cell[index] += 1
    jax.debug.print("a] b {}\nx[ ; c", cell[1:3])
    return cell[...]


PROGRAMS = [
    references,
    lambda x: jnp.linalg.solve(jnp.diag(x), x),
    lambda x: jax.lax.scan(lambda carried, _: ([one + 1 for one in carried], None), [x] * 30 + [jnp.inf], None, 3),
    lambda x: jax.lax.switch(jnp.int32(x[0]), [jnp.sort, jnp.cumsum, jnp.sort], x),
]


@pytest.mark.parametrize("program", PROGRAMS)
def test_every_name_of_a_real_print_is_bound(program):
    traced = jax.jit(program).trace(X)
    annotated = traced.jaxpr.pretty_print(source_info=True, name_stack=True)
    assert irgitdiff.compare(str(traced.jaxpr), annotated).equal
    for form in (traced.jaxpr, traced.lower().compile()):
        assert irgitdiff.parse(form).table.free_names == []


def test_a_golden_file_holds_the_constants(golden_ir, tmp_path):
    golden = tmp_path / "model.jaxpr"
    golden.write_text(irgitdiff.parse(jax.make_jaxpr(model(0.5))(X)).text)
    golden_ir(jax.make_jaxpr(model(0.5))(X), golden)
    with pytest.raises((AssertionError, pytest.fail.Exception), match=r"0\.75"):
        golden_ir(jax.make_jaxpr(model(0.75))(X), golden)
