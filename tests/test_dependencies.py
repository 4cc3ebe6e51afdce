"""Each platform can install the project from wheels alone."""

import subprocess
from pathlib import Path

import pytest
from uv import find_uv_bin

pytestmark = pytest.mark.hosts  # it asks a registry, whose answers change

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
WINDOWS, WINDOWS_ON_ARM = "x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"
INTEL_MAC, APPLE_MAC = "x86_64-apple-darwin", "aarch64-apple-darwin"
MUSL, LINUX_ON_ARM = "x86_64-unknown-linux-musl", "aarch64-manylinux_2_28"


def resolve(platform, python, *options):
    """The newest versions, as an installer picks them when it may also build."""
    command = [find_uv_bin(), "pip", "compile", "--quiet", "--no-header", "--no-annotate"]
    command += ["--python-platform", platform, "--python-version", python, "--no-python-downloads"]
    pins = subprocess.check_output([*command, PROJECT, *options], text=True)
    subprocess.run(
        [*command, "--only-binary=:all:", "--no-deps", "-"],
        input=pins,
        text=True,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return dict(pin.split("==") for pin in pins.split())


@pytest.mark.parametrize("extras", [("lab", "pictures"), ("site",)], ids="+".join)
@pytest.mark.parametrize("python", ["3.11", "3.13", "3.14"])
@pytest.mark.parametrize("platform", [WINDOWS, WINDOWS_ON_ARM, INTEL_MAC, APPLE_MAC, LINUX_ON_ARM])
def test_all_that_is_picked_has_a_wheel(platform, python, extras):
    if (platform, python) == (WINDOWS_ON_ARM, "3.11"):
        python = "3.12"  # the first for which Jupyter's PyYAML has a wheel there
    picked = resolve(platform, python, *(f"--extra={it}" for it in extras))
    assert {"wasmtime", "jupyter-server"} <= picked.keys()


def test_the_kernel_that_raises_when_a_thread_sends_is_passed_over(tmp_path):
    (newest := tmp_path / "newest.txt").write_text("ipykernel<=7.0.0")
    picked = resolve(WINDOWS, "3.13", "--extra=lab", f"--constraints={newest}")
    assert picked["ipykernel"].startswith("6.")


@pytest.mark.parametrize(("platform", "python"), [(MUSL, "3.13"), (WINDOWS_ON_ARM, "3.11")])
def test_a_plain_install_has_the_search_and_no_numpy(platform, python):
    assert {"wasmtime", "numpy"} & resolve(platform, python).keys() == {"wasmtime"}
