// Starts hardgate with this script's arguments. The plugin holds no built file: it uses the package that it is part
// of or, when Claude Code has copied it out of that, the `hardgate` on PATH. It never uses a project's node_modules,
// since the plugin is on in every folder, and opening a stranger's project must not run its code.
const { existsSync } = require('node:fs');
const { join } = require('node:path');

const LEAST_NODE = 26;

const standIn = (fault, cure) => require('./stand-in.cjs')(fault, cure);
const own = join(__dirname, '../../dist/hardgate.cjs');

if (Number.parseInt(process.versions.node, 10) < LEAST_NODE)
  standIn(`cannot run on Node ${process.version}`, `put Node ${LEAST_NODE} or later first on PATH`);
else if (existsSync(own)) require(own);
else {
  const { status, error } = require('node:child_process').spawnSync('hardgate', process.argv.slice(2), {
    stdio: 'inherit',
  });
  if (error)
    standIn('cannot find hardgate', 'run `npm install -g <its folder or tarball>`, or `npm ci` in its checkout');
  else process.exitCode = status ?? 2;
}
