import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { filingOf, selectCommand, wordsOf } from '../../../engine/shell/select.ts';
import { Unknown } from '../../../engine/value.ts';
import { commandsOf, ROOT, show, world } from './world.js';

const select = (selector, line) =>
  commandsOf(line)
    .map((command) => selectCommand(selector, command, ROOT, world))
    .findLast(Boolean);

test.each([
  ['git push', 'git -c a=b -C "$d" --no-pager push', 'yes'],
  ['git push', 'git log push', 'no'],
  ['make deploy', 'make ENV=prod build deploy', 'yes'],
  ['make deploy', 'make test $ARGS', 'no'],
  ['make deploy', 'make ENV=prod $TARGET', 'doubt'],
  ['make deploy', 'make -C deploy build', 'no'],
  ['gradlew publish', './gradlew clean publish', 'yes'],
  ['gradlew publish', './gradlew build -x publish', 'no'],
  ['mvn deploy', 'mvn -P release clean deploy', 'yes'],
  ['kubectl delete', 'minikube kubectl -- delete pod x', 'yes'],
  ['git clean', 'yarn workspaces foreach -A exec git clean -fdx', 'yes'],
  ['git clean', 'npx lerna exec -- git clean -fdx', 'yes'],
  ['git push', 'git -C push status', 'no'],
  ['git push', 'git $SUB', 'doubt'],
  ['git push', '$GIT push -f', 'doubt'],
  ['git push', '$GIT status', 'no'],
  ['git push', '$A $B', 'no'],
  ['git stash drop', 'git stash -q drop', 'yes'],
  ['git stash drop', 'git stash -m drop', 'no'],
  ['git stash drop', 'git stash', 'no'],
  ['git push --force', 'git push origin --force', 'yes'],
  ['git push --force', 'git push origin', 'no'],
  ['rm', '"$PYTHON" -m pytest', 'no'],
  ['npm publish', 'npm -w pkg publish', 'yes'],
  ['npm publish', 'npm --silent run publish', 'no'],
  ['npm publish', 'npm run "$task"', 'no'],
  ['npm install', 'npm i left-pad', 'yes'],
  ['npm test', 'npm run test', 'yes'],
  ['docker push', 'docker image push app:1', 'yes'],
  ['docker container rm', 'docker --context prod rm web', 'yes'],
  ['podman run', 'podman container run alpine', 'yes'],
  ['docker image rm', 'docker rmi app', 'yes'],
  ['docker rm', 'docker container remove web', 'yes'],
  ['docker rm', 'docker rmi app', 'no'],
  ['docker rm', 'docker image rm app', 'no'],
  ['docker image rm', 'docker rm web', 'no'],
  ['npm install', 'npx dotenv -- mise x node@20 -- volta run --node 20 npm inst', 'yes'],
  ['docker compose down', 'docker-compose -f a.yml down', 'yes'],
  ['yarn add', 'yarn workspace web add left-pad', 'yes'],
  ['terraform apply -auto-approve', 'terraform apply --auto-approve', 'yes'],
  ['terraform apply -auto-approve', 'terraform apply -lock=false', 'no'],
  ['pip install', 'python -Impip install x', 'yes'],
  ['pip install', 'python tool.py -mpip install', 'no'],
  ['helm uninstall', 'helm delete x', 'yes'],
  ['pnpm run build', 'pnpm build', 'yes'],
  ['shipit deploy', 'shipit --env prod deploy', 'yes'],
  ['shipit deploy', 'shipit --verbose deploy', 'yes'],
  ['shipit deploy', 'shipit --env=prod status deploy', 'no'],
  ['shipit deploy', 'shipit --env "$e" status', 'no'],
  ['./scripts/publish.sh', 'bash scripts/publish.sh', 'yes'],
  ['pip install', 'python3 -m pip install a', 'yes'],
  ['python', 'python3 -c 1', 'yes'],
  ['docker compose down', 'docker compose -f a.yml --ansi never down', 'yes'],
  ['docker compose down', 'docker compose -p down up', 'no'],
  ['docker system prune', 'docker system --filter a prune', 'yes'],
  ['npm publish --tag latest', 'npm publish --tag=latest', 'yes'],
  ['npm publish --tag=latest', 'npm --tag latest publish', 'yes'],
  ['npm publish --tag=latest', 'npm publish --tag next', 'no'],
  ['npm publish --tag=latest', 'npm publish --tag "$t"', 'doubt'],
  ['kubectl delete -n prod', 'kubectl -n prod delete pod a', 'yes'],
  ['kubectl delete -n prod', 'kubectl delete pod prod', 'no'],
  ['shipit --env=prod', 'shipit --env prod', 'doubt'],
  ['*', 'anything', 'yes'],
])('%j on %j: %s', (selector, line, expected) => {
  const selection = select(selector, line);
  expect(selection ? (selection.doubt ? 'doubt' : 'yes') : 'no').toBe(expected);
});

test.each([
  ['git push', 'git push -fq origin main', '-f -q', 'origin main'],
  ['git push', 'git push --force-with-lease=a -o b origin', '--force-with-lease -o', 'origin'],
  ['git push', 'git push $A', '?', '?'],
  ['git push', 'git push origin "fix/$a"', '', 'origin fix/?'],
  ['git push', 'git push origin fix/$a', 'fix/?', 'origin fix/?'],
  ['git push', 'git push origin "v$(date +%F)"', '', 'origin v‹date›'],
  ['git commit', 'git commit -am --no-verify', '-a -m', ''],
  ['git commit', 'git commit -m "$a" -m"$a" --author="$a"', '-m -m --author', ''],
  ['git commit', 'git commit -m $a', '-m ?', ''],
  ['git reset', 'git reset --har', '--hard', ''],
  ['rm', 'rm -r -- -f "$a"', '-r', '-f ?'],
  ['terraform apply', 'terraform apply -auto-approve', '-auto-approve', ''],
])('flags and operands of %j on %j', (selector, line, flags, operands) => {
  const { view } = select(selector, line);
  expect([view.flags.map(show).join(' '), view.operands.map(show).join(' ')]).toEqual([flags, operands]);
});

test.each([
  ['x src', 'inProject'],
  ['x .', 'inProject isRoot'],
  ['x ./*', 'inProject isRoot byEntries'],
  ['x ~', 'aboveRoot isHome isSystem'],
  ['x /', 'aboveRoot aboveHome isSystem'],
  ['x /usr/lib/', 'isSystem'],
  ['x /tmp/a', 'isTemporary'],
  ['x ../other', ''],
  ['x "dist/$a"', 'inProject'],
  ['x "/tmp/build-$a"', 'isTemporary'],
  ['x "$a/dist"', 'inProject? isTemporary?'],
  ['x "./$a"', 'inProject isRoot?'],
  ['x ~/"$a"', 'inProject? isRoot? aboveRoot? isHome?'],
  ['x "$a"', 'inProject? isRoot? aboveRoot? isHome? aboveHome? isSystem? isTemporary?'],
])('the place of the path in %j', (line, expected) => {
  const { path, known, ...facts } = select('x', line).view.paths.at(-1);
  const held = Object.entries(facts).flatMap(([name, value]) =>
    value instanceof Unknown ? `${name}?` : value ? name : [],
  );
  expect(held.join(' ')).toBe(expected);
});

test('a command that a selector selects holds the word that the selector is filed under', async () => {
  const words = fc.array(fc.constantFrom('run', 'test', 't', 'i', 'install', 'stash', 'drop', '-q', '-C', '--'), {
    maxLength: 3,
  });
  let selected = 0;
  await fc.assert(
    fc.property(fc.constantFrom('npm', 'pnpm', 'git'), words, words, (program, wanted, given) => {
      const [selector, [command]] = [[program, ...wanted].join(' '), commandsOf([program, ...given].join(' '))];
      const { word } = filingOf(selector);
      if (!word || !selectCommand(selector, command, ROOT, world)) return;
      selected++;
      expect(wordsOf(command)).toContain(word);
    }),
    { seed: 7, numRuns: 5000 },
  );
  expect(selected).toBeGreaterThan(50);
});
