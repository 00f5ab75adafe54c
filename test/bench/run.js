// npm run bench [-- NAME...]
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';

const named = process.argv.slice(2);
console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const name of named.length > 0 ? named : ['hook', 'bulk', 'everything', 'plugin']) {
  execFileSync(process.execPath, [`${import.meta.dirname}/${name}.js`], { stdio: 'inherit' });
}
