"""Builds the chapters' own step files into one shared library, with nvcc."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CHECKOUT = Path(__file__).resolve().parents[3]
SOURCES = [
    "15_softmax/steps/5_teams.cu",
    "15_softmax/steps/7_norms.cu",
    "15_softmax/steps/8_fused.cu",
    "15_softmax/steps/hopper/6_clusters.cu",
    "16_attention/steps/ampere/4_skipping.cu",
    "16_attention/steps/ampere/9_split_keys.cu",
    "16_attention/steps/ampere/10_choice.cu",
    "16_attention/steps/hopper/8_persistent.cu",
    "16_attention/pytorch/entry_points.cu",
]


def target_flags(source: Path) -> list[str]:
    """For any card from 8.0 on, or only for those that CUDAARCHS names, such as "80;90"."""
    if source.parent.name == "hopper":
        return ["-gencode=arch=compute_90a,code=sm_90a"]
    named = os.environ.get("CUDAARCHS")
    if named is None:
        # Not "native", which fails on a card that is newer than the toolkit. This has PTX too.
        return ["-arch=sm_80"]
    return [f"-gencode=arch=compute_{target},code=sm_{target}" for target in named.split(";")]


class BuildWithNvcc(build_ext):
    def get_ext_filename(self, fullname: str) -> str:
        """It is no Python module, so it needs no Python version in its name."""
        return os.path.join(*fullname.split(".")) + ".so"

    def build_extension(self, ext: Extension) -> None:
        nvcc = shutil.which("nvcc") or shutil.which("/usr/local/cuda/bin/nvcc") or ""
        if not nvcc:
            raise SystemExit("error: this package needs the CUDA Toolkit, and nvcc is not on PATH.")
        library = Path(self.get_ext_fullpath(ext.name))
        for folder in (Path(self.build_temp), library.parent):
            folder.mkdir(parents=True, exist_ok=True)

        def compile_one(name: str) -> Path:
            source = CHECKOUT / "chapters" / name
            built = Path(self.build_temp, source.stem + ".o")
            flags = ["-O3", "-std=c++20", "-Xcompiler=-fPIC", *target_flags(source)]
            folders = [f"-I{CHECKOUT}", f"-I{CHECKOUT}/common/cuda/include"]
            subprocess.run([nvcc, *flags, *folders, "-c", source, "-o", built], check=True)
            return built

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            objects = list(pool.map(compile_one, SOURCES))
        subprocess.run([nvcc, "-shared", *objects, "-o", library], check=True)


setup(
    ext_modules=[Extension("warpbook_torch.kernels", sources=[])],
    cmdclass={"build_ext": BuildWithNvcc},
)
