"""Machine code in the user's process.

calling   how an entry's arguments and results cross to machine code and back
paths     the vector paths, which of them a processor can take, and which code it then runs
loader    picks the path, and puts a group's code in memory
storage   code in files, under a checksum: an installed package's files, and a checkout's cache
builder   has the compiler make code, in another process
"""
