import pytest


@pytest.fixture
def describes(run, root):
    """Asserts that a build of the C example works."""

    def describes(program, **options):
        out = run(program, root / "examples/matmul.wgsl", **options).out
        assert out.startswith("compute main\n  workgroup: 16 x 16 x 1, 2048 bytes\n  set 0, binding 0: shape: Shape\n")

    return describes
