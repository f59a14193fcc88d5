"""Check what an object needs from outside. The loader would end the whole process for a symbol that it cannot find.

It is the object that is read, since LLVM adds calls of its own as it writes machine code. llvmlite cannot list symbols.
"""

import struct
from collections.abc import Iterator

ALLOWED = {
    *("memcpy", "memmove", "memset"),  # in every C library
    *("bzero", "__bzero", "memset_pattern16"),  # what LLVM prefers on macOS
    "__chkstk",  # Windows has a large frame touch its stack in order, and exports this from ntdll
    "_GLOBAL_OFFSET_TABLE_",  # the loader makes it
}

_ELF_MAGIC = b"\x7fELF"
_ELF_SYMBOL_TABLE = 2
_ELF_BIG_ENDIAN = b"\x02"
_MACH_MAGIC = b"\xcf\xfa\xed\xfe"
_MACH_SYMBOL_TABLE = 2
_MACH_HEADER_SIZE = 32
_MACH_UNDEFINED_EXTERNAL = 1


def check_outside_symbols(code: bytes) -> None:
    if forbidden := sorted(outside_symbols(code) - ALLOWED):
        raise ValueError(f"a kernel needs {', '.join(forbidden)} from outside; it may not allocate, print or raise")


def outside_symbols(code: bytes) -> set[str]:
    """The undefined symbols of a 64-bit object: Mach-O on macOS, and ELF everywhere else, Windows included."""
    if code.startswith(_ELF_MAGIC):
        return set(_in_elf(code))
    if code.startswith(_MACH_MAGIC):
        return set(_in_mach_o(code))
    raise ValueError("the object is neither ELF nor Mach-O, so LLVM could not load it")


def _in_elf(code: bytes) -> Iterator[str]:
    order = ">" if code.startswith(_ELF_BIG_ENDIAN, len(_ELF_MAGIC) + 1) else "<"
    first_section, section_count = struct.unpack_from(order + "40x Q 12x H", code)
    section = struct.Struct(order + "4x I 16x Q Q I 20x")  # its kind, start and size, and its linked section
    sections = [section.unpack_from(code, first_section + at * section.size) for at in range(section_count)]
    for kind, start, size, linked in sections:
        if kind == _ELF_SYMBOL_TABLE:
            _, names, _, _ = sections[linked]
            for name, home_section in struct.iter_unpack(order + "I 2x H 16x", code[start : start + size]):
                if name and not home_section:
                    yield _text_at(code, names + name)


def _in_mach_o(code: bytes) -> Iterator[str]:
    [command_count] = struct.unpack_from("<16x I", code)
    symbol = struct.Struct("<I B 11x")  # its name and its kind
    at = _MACH_HEADER_SIZE
    for _ in range(command_count):
        command, size = struct.unpack_from("<I I", code, at)
        if command == _MACH_SYMBOL_TABLE:
            start, symbol_count, names = struct.unpack_from("<8x I I I", code, at)
            for name, kind in symbol.iter_unpack(code[start : start + symbol_count * symbol.size]):
                if kind == _MACH_UNDEFINED_EXTERNAL:
                    yield _text_at(code, names + name).removeprefix("_")
        at += size


def _text_at(code: bytes, start: int) -> str:
    return code[start : code.index(b"\0", start)].decode()
