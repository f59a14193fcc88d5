"""The lesson as one web page that needs no server and no network.

`build` fills `page.html` with the traces, the two style sheets, and the modules of `script/`, which start at `main.js`.
"""
