"""Takes docs/page.png, the picture of the review page, in the `chromium` on the PATH."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
TYPE = "tensor<8x64xf32>"


def layer(weights: np.ndarray, activation: list[str]) -> str:
    """Its statements are numbered in order, so that an insertion shifts the names. `^` is the previous value."""
    statements = [
        f'stablehlo.constant dense<"0x{weights.astype("<f4").tobytes().hex()}"> : tensor<32x64xf32>',
        f"stablehlo.dot %x, ^ : (tensor<8x32xf32>, tensor<32x64xf32>) -> {TYPE}",
        *(f"stablehlo.{op} : {TYPE}" for op in ["add ^, %bias", *activation, "multiply ^, ^", "add ^, %bias"]),
    ]
    body = "".join(f"  %{n} = {one.replace('^', f'%{n - 1}')}\n" for n, one in enumerate(statements))
    header = f"func.func @layer(%x: tensor<8x32xf32>, %bias: {TYPE}) -> {TYPE}"
    return f"{header} {{\n{body}  return %{len(statements) - 1} : {TYPE}\n}}\n"


def main() -> None:
    random = np.random.default_rng(1)
    old = random.normal(size=(32, 64))
    new = old.copy()
    new[6:20, 16:40] += random.normal(size=(14, 24)) * 10.0 ** random.integers(-5, -2, size=(14, 1))
    new[27] *= 1.5
    with TemporaryDirectory() as scratch, sync_playwright() as driver:
        folder = Path(scratch)
        (folder / "before.mlir").write_text(layer(old, ["tanh ^"]))
        (folder / "after.mlir").write_text(layer(new, ["floor ^", "tanh ^"]))
        command = ["diff", "before.mlir", "after.mlir", "--html=page.html", "--fail-on=never"]
        subprocess.run([sys.executable, "-m", "irgitdiff", *command], cwd=folder, check=True, capture_output=True)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1300, "height": 870})
        page.goto((folder / "page.html").as_uri())
        page.locator("td.a + td .t-V", has_text="%4").click()
        page.wait_for_selector("#followed span:not(:empty)")
        page.screenshot(path=ROOT / "docs" / "page.png")


if __name__ == "__main__":
    main()
