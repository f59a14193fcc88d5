"""Have LLVM optimise a whole group of kernels, and make machine code of it."""

import sys
from typing import Any

import llvmlite.binding as llvm

from ferz.kernels.compiler import widths
from ferz.kernels.compiler.frontend import Translation
from ferz.kernels.compiler.symbols import check_outside_symbols
from ferz.kernels.machine.paths import Target, architecture

_SPEED = 3  # LLVM's highest level


def object_of(translation: Translation, target: Target) -> bytes:
    machine = _machine(target)
    code: bytes = machine.emit_object(_optimised(translation, target, machine))
    check_outside_symbols(code)
    return code


def assembly_of(translation: Translation, target: Target) -> str:
    machine = _machine(target)
    return str(machine.emit_assembly(_optimised(translation, target, machine)))


def _machine(target: Target) -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    # These are the relocations that LLVM's loader is known to handle on each architecture.
    relocation = {"x86_64": "static", "powerpc64le": "pic"}.get(architecture(target.triple), "default")
    triple = target.triple
    if "windows" in triple and sys.platform != "win32":
        triple += "-elf"  # the only kind of object that LLVM loads there. On Windows, llvmlite adds this itself
    return llvm.Target.from_triple(triple).create_target_machine(
        cpu=target.path.cpu,
        features=",".join(f"+{feature}" for feature in sorted(target.path.needs)),
        opt=_SPEED,
        reloc=relocation,
        codemodel="jitdefault",  # code and constants may be loaded any distance apart
        jit=True,
    )


def _optimised(translation: Translation, target: Target, machine: Any) -> Any:
    module = _linked(translation, target)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    tuning = llvm.create_pipeline_tuning_options(speed_level=_SPEED)
    tuning.loop_vectorization = True
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return module


def _linked(translation: Translation, target: Target) -> Any:
    """One module, of which only the entries can be seen from outside. LLVM is then free to reshape the rest."""
    module, *others = map(llvm.parse_assembly, widths.for_path(translation.modules, target.path))
    for other in others:
        module.link_in(other)
    for value in *module.functions, *module.global_variables:
        if value.name.startswith("numba.dynamic.globals"):
            raise ValueError("a kernel uses a Python object by its address, which holds only in this process")
        if not value.is_declaration and value.name not in translation.symbols:
            value.linkage = "internal"
    module.verify()
    return module
