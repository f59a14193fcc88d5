"""The script's modules as one script, since a page that is one file can import nothing."""

import re
from graphlib import TopologicalSorter
from importlib.resources import files

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_TYPES = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)


def joined_script() -> str:
    """Each module follows those that it imports. They then share one scope, so no two may declare the same name."""
    folder = files(__package__).joinpath("script")
    modules = {file.name: file.read_text("utf-8") for file in folder.iterdir() if file.name.endswith(".js")}
    imports = {name: _IMPORT.findall(modules[name]) for name in sorted(modules)}
    script = "\n".join(modules[name] for name in TopologicalSorter(imports).static_order())
    for unneeded in _IMPORT, _EXPORT, _TYPES:
        script = unneeded.sub("", script)
    return script
