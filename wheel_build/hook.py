"""Put into a wheel the machine code for every processor of its architecture, and tag it for that architecture.

FERZ_BUILD_TRIPLE builds for another machine, such as aarch64-unknown-linux-gnu.
"""

import os
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The code itself needs only the likes of memset from a system, so a wheel runs wherever llvmlite can load it.
# These are the oldest systems that any llvmlite which ferz accepts has a wheel for.
PLATFORM_TAGS = {
    ("x86_64", "linux-gnu"): "manylinux_2_17_x86_64",
    ("aarch64", "linux-gnu"): "manylinux_2_27_aarch64",
    ("x86_64", "apple"): "macosx_10_14_x86_64",
    ("aarch64", "apple"): "macosx_11_0_arm64",
    ("x86_64", "windows"): "win_amd64",
}


class MachineCodeHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # a checkout compiles on first use, so that it follows edits
        sources = Path(self.root, "src").resolve()
        sys.path.insert(0, str(sources))
        # These load llvmlite, which an editable build does not have.
        from ferz.kernels.machine import builder, loader, paths, storage

        host = loader.host_triple()
        triple = os.environ.get("FERZ_BUILD_TRIPLE") or host
        tag = _known_tag(paths.architecture(triple), triple)
        if tag is None and triple != host:
            raise ValueError(f"no wheel tag is known for {triple}; build on such a machine instead")

        self._folder = TemporaryDirectory()
        for variant, code in builder.build(paths.all_variants(triple)).items():
            name = storage.file_name(variant)
            Path(self._folder.name, name).write_bytes(storage.with_checksum(name, code))

        build_data["force_include"][self._folder.name] = storage.INSTALLED.relative_to(sources).as_posix()
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{tag or _tag_of_this_machine()}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable":
            self._folder.cleanup()


def _known_tag(architecture: str, triple: str) -> str | None:
    for (tag_architecture, system), tag in PLATFORM_TAGS.items():
        if architecture == tag_architecture and system in triple:
            return tag
    return None


def _tag_of_this_machine() -> str:
    """A tag that promises nothing about any other machine."""
    return sysconfig.get_platform().replace("-", "_").replace(".", "_")
