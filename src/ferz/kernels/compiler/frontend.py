"""Have Numba translate kernels into LLVM's language.

Left to itself, Numba optimises every function and makes machine code of it, and does so again inside each caller. That
is most of its time, and all wasted here. `_Collector` stops it, and is the reason that Numba's version has a ceiling.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

import numba
from numba.core import compiler, ir, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_machinery import FunctionPass, PassManager, register_pass
from numba.core.registry import cpu_target
from numba.core.types.misc import unliteral
from numba.extending import register_jitable

from ferz.kernels import registry
from ferz.kernels.compiler import forms, widths, wrapper
from ferz.kernels.vectors import PathSetting


@register_pass(mutates_CFG=False, analysis_only=False)
class _LeaveOperatorsToLLVM(FunctionPass):  # type: ignore[misc]
    """Hide from Numba that an operand is a constant, or it would decide `LANES == 4` by the placeholder for `LANES`."""

    _name = "leave_operators_to_llvm"

    def __init__(self) -> None:  # Numba's is abstract
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for call in list(state.calltypes):
            if isinstance(call, ir.Expr) and call.op == "binop":
                signature = state.calltypes.pop(call)
                state.calltypes[call] = signature.replace(args=tuple(map(unliteral, signature.args)))
        return True


class _Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    """Only those of Numba's passes that kernels need. It must not prune branches, which may test a placeholder."""

    def define_pipelines(self) -> list[Any]:
        passes = PassManager("kernel")
        for each in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.GenericRewrites,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            _LeaveOperatorsToLLVM,
            typed_passes.PreLowerStripPhis,
            typed_passes.NopythonRewrites,
            typed_passes.IRLegalization,
            typed_passes.AnnotateTypes,
            typed_passes.NativeLowering,
            typed_passes.NoPythonBackend,
        ):
            passes.add_pass(each)
        passes.finalize()
        return [passes]


_OPTIONS = {
    "pipeline_class": _Pipeline,
    "_nrt": False,  # kernels allocate nothing, so they need no reference counts
    "error_model": "numpy",  # and division needs no test for zero
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


class Translation(NamedTuple):
    """A group of kernels in LLVM's language, not yet optimised, with placeholders for the values of a path."""

    modules: list[str]
    symbols: list[str]  # of its entries


class _Collector(JITCodeLibrary):  # type: ignore[misc]
    """Takes the place of Numba's holder for one function's code. It keeps that, and what the function calls."""

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.modules: list[Any] = []
        self.callees: list[_Collector] = []

    def add_ir_module(self, module: Any) -> None:
        self.modules.append(module)

    def add_linking_library(self, library: Any) -> None:
        if isinstance(library, _Collector):  # the other kind holds Numba's runtime, which kernels must do without
            self.callees.append(library)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, _name: str) -> int:
        return 0


def translate(group: str, checked: bool) -> Translation:
    """Translate a group for any path. Numba remembers its work, so `checked` must not change within a process."""
    _set_up_numba(checked)
    import_module(registry.GROUPS[group].module)
    for helper in registry.helpers:
        _register(helper)
    entries = [entry for entry in registry.entries if entry.group == group]
    wrappers = []
    collectors: list[_Collector] = []
    for entry in entries:
        _put_in_placeholders(entry.source)
        signature = wrapper.signature_of(entry.convention)
        [compiled] = numba.njit(signature, **_OPTIONS)(entry.source).overloads.values()
        wrappers.append(wrapper.wrap(compiled, entry.symbol))
        _gather(compiled.library, collectors)
    modules = wrappers + [module for collector in collectors for module in collector.modules]
    for module in modules:
        for function in module.functions:
            if not function.is_declaration:
                _advise_llvm(function)
    return Translation(list(map(str, modules)), [entry.symbol for entry in entries])


@cache
def _set_up_numba(checked: bool) -> None:
    numba.config.BOUNDSCHECK = checked
    context = cpu_target.target_context
    context.refresh()  # Numba builds its own runtime here, for which it needs its own holder
    context.codegen()._library_class = _Collector
    context.codegen().set_env = lambda _name, _environment: None  # it would write into the machine code
    forms.register()


@cache
def _register(helper: Callable[..., Any]) -> None:
    _put_in_placeholders(helper)
    register_jitable(**_OPTIONS)(helper)


def _put_in_placeholders(function: Callable[..., Any]) -> None:
    for name, value in function.__globals__.items():
        if isinstance(value, PathSetting):
            function.__globals__[name] = widths.PLACEHOLDERS[value.field]


def _gather(collector: _Collector, found: list[_Collector]) -> None:
    """Add to `found` a function and all that it calls."""
    if collector not in found:
        found.append(collector)
        for callee in collector.callees:
            _gather(callee, found)


def _advise_llvm(function: Any) -> None:
    """Mark a function for LLVM to inline or not. Numba's own inlining would translate it again for each caller."""
    for helper, is_inlined in registry.helpers.items():
        if function.name.startswith(_start_of_symbol(helper)):
            function.attributes.add("alwaysinline" if is_inlined else "noinline")
    set.add(function.attributes, widths.TUNING)  # llvmlite's own `add` does not know this one


def _start_of_symbol(helper: Callable[..., Any]) -> str:
    """How a helper's symbol starts. Numba spells names as C++ does: a.bc is _ZN1a2bc."""
    parts = *helper.__module__.split("."), helper.__name__
    return "_ZN" + "".join(f"{len(part)}{part}" for part in parts)
