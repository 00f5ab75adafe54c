# When a command has failed twice with the same signal, its next try carries the remedy. The first match wins.
signal: missing module
matches:
  [
    Cannot find (module|package),
    ModuleNotFoundError,
    ERR_MODULE_NOT_FOUND,
    "Module not found",
    no required module provides package,
    unresolved import,
    cannot load such file,
  ]
remedy: Check the import's spelling and path, and that the package is in the manifest and installed, before running it again.
examples: ["Error: Cannot find module 'left-pad'", "ModuleNotFoundError: No module named 'requests'"]
---
signal: type error
matches:
  ['error TS\d+', '\bTypeError\b', 'error\[E0(308|277)\]', "error: Incompatible (types|return)", incompatible types]
remedy: Read the first error only, open the definitions of both types, and correct the cause instead of casting.
examples: ["src/a.ts(1,1): error TS2345: wrong type", "TypeError: x is not a function"]
---
signal: syntax error
matches: ['\b(Syntax|Indentation|Parse)Error\b', syntax error near]
remedy: Read the file at and just above the reported line, where an earlier edit probably left something open.
examples: ["SyntaxError: Unexpected token '}'"]
---
signal: port in use
matches: [EADDRINUSE, "[Aa]ddress already in use", 'ort \d+ is (already )?in use']
remedy: Something still listens there, probably your earlier run. Use it, stop the process you started, or choose another port.
examples: ["Error: listen EADDRINUSE: address already in use :::3000"]
---
signal: permission denied
matches: ['\b(EACCES|EPERM)\b', "[Pp]ermission denied", Operation not permitted, Read-only file system]
remedy: Look at the owner and mode of the path, and work where you may write. Do not reach for sudo; ask the user.
examples: ["bash: ./deploy.sh: Permission denied"]
---
signal: command not found
matches: [command not found, ": not found$", is not recognized as an internal, Missing script]
remedy: See how the project runs this tool, in its README and its manifest's scripts, and whether its dependencies are installed.
examples: ["bash: tsc: command not found"]
---
signal: failing test
matches:
  [
    '\bAssertionError\b',
    '^\s*(--- )?FAIL(ED)?\b',
    '\b[1-9]\d* (tests? )?(failed|failing)\b',
    "test result: FAILED",
    '^not ok \d',
  ]
remedy: Run the first failing test alone, compare expected with actual, and change one thing for a reason. Do not weaken the test.
examples: ["Tests: 1 failed, 4 passed", "FAILED tests/test_a.py::test_sum"]
---
signal: timeout
matches: ['\bETIMEDOUT\b', "[Tt]imed out", TimeoutError, deadline exceeded]
remedy: Find what it waits for, such as input, a watch mode or a server. Run a smaller part, or run it in the background.
examples: ["Command timed out after 2m 0s"]
---
signal: network error
matches: ['\b(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ECONNRESET)\b', Could not resolve host, Connection refused]
remedy: Check that the service is running and that its address is right. If there is no network here, tell the user.
examples: ["curl: (6) Could not resolve host: example.com"]
---
signal: merge conflict
matches: ['^CONFLICT \(', Automatic merge failed, unmerged (files|paths)]
remedy: Run git status, resolve each listed file, and continue the merge or rebase instead of starting it again.
examples: ["CONFLICT (content): Merge conflict in a.txt"]
---
signal: out of space or memory
matches: ['\bENOSPC\b', No space left on device, heap out of memory, '\bMemoryError\b']
remedy: Running it again will not help. Find what is using the space or memory, and tell the user if it is not yours.
examples: ["write error: No space left on device"]
---
signal: missing file
matches: ['\bENOENT\b', No such file or directory, FileNotFoundError]
remedy: List the folder and check the working directory, instead of guessing another path.
examples: ["cat: a.txt: No such file or directory"]
