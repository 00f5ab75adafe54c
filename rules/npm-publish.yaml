# What must hold of a package.json at the moment it is published. Private packages are not judged.
let:
  # A package.json that only sets `type` or `main` for a folder is no package.
  published:
    and:
      - "!==": [{ var: [private, false] }, true]
      - or: [{ exists: name }, { exists: version }, { exists: dependencies }]
  package: { if: [{ use: published }, [{ var: "" }], []] }
---
id: npm-local-dependency
title: No dependency points into the author's machine or workspace
files: "**/package.json"
optional: true
each: { select: [{ use: package }, dependencies?, optionalDependencies?, peerDependencies?] }
assert:
  none:
    - values: { var: "" }
    - matches:
        - var: ""
        # A local protocol or a path. To npm, a/b/c and a.tgz are paths too, while a/b is on GitHub.
        - '^\s*((workspace|file|link|portal|catalog|patch|git\+file):|\.\.?([/\\]|$)|~/|/|[a-z]:[/\\]|[^:#]*(/[^:#/]*/|\.(tgz|tar|tar\.gz)$))'
        - i
message: a dependency names a local path or workspace, which nobody else can install
fix: Depend on a published version range.
examples:
  pass:
    - { dependencies: { a: ^1.0.0, b: ~2.1.0, c: "npm:d@1", e: "github:f/g" }, devDependencies: { h: "workspace:*" } }
    - { dependencies: { a: "b/c#fix/d/e", f: "https://example.com/f/-/f.tgz" } }
    - { private: true, dependencies: { a: "workspace:*" } }
  block:
    - { dependencies: { a: "workspace:*" } }
    - { name: b, optionalDependencies: { a: "file:../a" } }
    - { name: b, peerDependencies: { a: ../a } }
    - { dependencies: { a: vendor/a-1.0.0.tgz } }
    - { dependencies: { a: packages/a/b } }
---
id: npm-entry-points
title: The files that main, module and types name exist
files: "**/package.json"
optional: true
let:
  # Node completes a path to code, and TypeScript one to types.
  code: [{ var: [main, ""] }, { var: [module, ""] }]
  types: [{ var: [types, ""] }, { var: [typings, ""] }]
each: { if: [{ use: published }, { merge: [{ use: code }, { use: types }] }, []] }
assert:
  if:
    - in: [{ var: "" }, ["", null, false]]
    - true
    - or:
        - file: [{ cat: [{ var: "" }, .js] }, exists]
        - file: [{ cat: [{ var: "" }, .json] }, exists]
        - file: [{ cat: [{ var: "" }, .node] }, exists]
        - file: [{ cat: [{ var: "" }, /index.js] }, exists]
        - file: [{ cat: [{ var: "" }, /index.json] }, exists]
        - file: [{ cat: [{ var: "" }, /index.node] }, exists]
        - and:
            - not: { in: [{ var: "" }, { use: code }] }
            - or:
                - file: [{ cat: [{ var: "" }, .d.ts] }, exists]
                - file: [{ cat: [{ var: "" }, /index.d.ts] }, exists]
    - true
    # A folder has no size.
    - and: [{ file: [{ var: "" }, exists] }, { ">=": [{ file: [{ var: "" }, size] }, 0] }]
message: the entry point ${} does not exist
fix: Build the package first, or correct the path.
examples:
  pass:
    - { $subject: { name: a, main: lib/a, types: lib/a.d.ts }, $files: [lib/a.js, lib/a.d.ts] }
    - { $subject: { name: a, main: data, module: lib }, $files: [data.json, lib/index.js] }
    - { $subject: { name: a, main: data, types: lib }, $files: [data/index.json, lib/index.d.ts] }
  block:
    - { name: a, main: dist/index.js }
    - { $subject: { name: a, main: lib/a }, $files: [lib/a.d.ts] }
    - { $subject: { name: a, main: a.js, types: a.d.ts }, $files: [a.js] }
  undecidable:
    - { $subject: { name: a, main: lib }, $files: [lib/other.js] }
---
id: npm-exports
title: The files that exports and bin name exist
files: "**/package.json"
optional: true
let:
  targets: [{ var: [exports, null] }, { var: [bin, null] }]
  # Those that are a path or a list of paths, then every mapping of subpaths or conditions.
  groups:
    merge:
      - map: [{ use: targets }, { if: [{ "==": [{ type: { var: "" } }, mapping] }, null, { var: "" }] }]
      - mappings: { use: targets }
each: { if: [{ use: published }, { use: groups }, []] }
assert:
  every:
    - if: [{ "==": [{ type: { var: "" } }, mapping] }, { values: { var: "" } }, [{ var: "" }]]
    - every:
        - merge: [{ var: "" }]
        # null hides a subpath, and a target with * is a pattern.
        - if:
            - and: [{ "==": [{ type: { var: "" } }, string] }, { not: { in: ["*", { var: "" }] } }]
            # Only a target that ends in / may be a folder, which has no size.
            - and:
                - file: [{ var: "" }, exists]
                - or: [{ endsWith: [{ var: "" }, /] }, { ">=": [{ file: [{ var: "" }, size] }, 0] }]
            - true
fix: Build the package first, or correct the path.
examples:
  pass:
    - $subject: { name: a, bin: { a: a.js }, exports: { ".": { import: ./a.js }, ./b/*: ./b/*.js, ./c: null } }
      $files: [a.js]
  block:
    - { name: a, bin: cli.js }
    - { name: a, exports: [./a.js] }
    - { name: a, exports: { ".": { import: [./a.js] } } }
    - $subject: { name: a, exports: { ".": { import: ./a.js, types: { default: ./a.d.ts } } } }
      $files: [a.js]
  undecidable:
    - { $subject: { name: a, bin: lib }, $files: [lib/a.js] }
---
id: npm-exports-relative
title: Each target in exports starts with ./
files: "**/package.json"
optional: true
let:
  exports: [{ var: [exports, null] }]
  # A list holds fallbacks, of which Node skips those that it cannot use.
  targets: { merge: [{ use: exports }, { select: [{ mappings: { use: exports } }, "*"] }] }
each: { if: [{ use: published }, { use: targets }, []] }
assert:
  if: [{ "==": [{ type: { var: "" } }, string] }, { startsWith: [{ var: "" }, ./] }, true]
message: Node refuses the target ${} in exports
fix: Put ./ before it.
examples:
  pass:
    - { name: a, exports: { ".": { import: ./a.js }, ./b: ["node:b", ./b.js], ./c: null } }
  block:
    - { name: a, exports: dist/a.js }
    - { name: a, exports: { ".": { import: a.js } } }
---
id: npm-name
title: The package has a name that npm accepts
files: "**/package.json"
optional: true
each: { use: package }
assert:
  and:
    - matches: [{ var: [name, ""] }, "^(@[a-z0-9_-][a-z0-9._-]*/[a-z0-9_-]|[a-z0-9])[a-z0-9._-]*$"]
    - "<=": [{ length: { var: [name, ""] } }, 214]
message: name is not a valid package name
fix: Use at most 214 lower-case letters, digits, dots, dashes and underscores, after an optional @scope/.
examples:
  pass: [{ type: module }, { name: left-pad }, { name: "@scope/a.b" }]
  block: [{ version: 1.0.0 }, { name: My Package }]
---
id: npm-version
title: The version is a real semantic version
files: "**/package.json"
optional: true
each: { use: package }
assert:
  and:
    - matches:
        - var: [version, ""]
        - '^(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-(?!0\d+([.+]|$))[0-9A-Za-z-]+(\.(?!0\d+([.+]|$))[0-9A-Za-z-]+)*)?(\+[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?$'
    - "!==": [{ var: [version, ""] }, 0.0.0]
message: version is not MAJOR.MINOR.PATCH, or is the placeholder 0.0.0
fix: Set it with `npm version`.
examples:
  pass: [{ version: 1.2.3 }, { version: 2.0.0-rc.1+build.5 }]
  block: [{ name: a }, { version: "1.2" }, { version: v1.2.3 }, { version: 1.2.3-01 }, { version: 0.0.0 }]
---
id: npm-license
title: The licence is stated as npm expects
files: "**/package.json"
optional: true
each: { use: package }
assert:
  if:
    - "!==": [{ type: { var: [license, null] } }, string]
    - false
    - startsWith: [{ var: license }, "SEE LICENSE IN "]
    - file: [{ substr: [{ var: license }, 15] }, exists]
    - and:
        - matches: [{ var: license }, '^\(*[A-Za-z0-9][\w.+:-]*\)*( (AND|OR|WITH) \(*[A-Za-z0-9][\w.+:-]*\)*)*$']
        - not: { matches: [{ var: license }, "^(todo|tbd|none|unknown)$", i] }
message: license is not an SPDX expression, UNLICENSED, or SEE LICENSE IN a file that exists
fix: Set "license" to an SPDX identifier, such as "MIT".
examples:
  pass:
    - { name: a, license: MIT }
    - { name: a, license: (MIT OR Apache-2.0) }
    - { name: a, license: UNLICENSED }
    - { $subject: { name: a, license: SEE LICENSE IN TERMS }, $files: [TERMS] }
  block:
    - { name: a }
    - { name: a, license: Apache 2 }
    - { name: a, license: TODO }
    - { name: a, license: { type: MIT } }
    - { name: a, license: SEE LICENSE IN TERMS }
