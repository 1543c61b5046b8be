// What the command says of itself: --version, --help and shell completion.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { binary, execute, lines, loopsim, root, scratch } from './support.mjs';

const PATH = [path.dirname(binary), path.dirname(process.execPath), process.env.PATH].join(':');
const helpOf = async (...command) => (await loopsim([...command, '--help'])).stdout;
const help = await helpOf();
const commands = help.match(/SUBCOMMANDS:\n([^]*?)\n\n/)[1].match(/(?<=^ {2})\w+/gm);
const helps = new Map(await Promise.all(commands.map(async (command) => [command, await helpOf(command)])));
const flagsIn = (text) => text.split('Examples:')[0].match(/(?<=^ {2}(?:-\w,)? {1,8})--[\w-]+/gm);

test('--version is the project version', async () => {
  const [, version] = fs.readFileSync(path.join(root, 'CMakeLists.txt'), 'utf8').match(/loopsim VERSION (\S+)/);
  assert.deepEqual(await loopsim(['--version']), { stdout: `loopsim ${version}\n`, stderr: '', status: 0 });
});

test('every command has examples, and each works as it is written', async (t) => {
  const scenario = JSON.stringify({ steps: [{ op: 'log', text: 'a' }], expect: { stdout: ['a'] } });
  const cwd = scratch(t, {
    'app.js': 'setImmediate(() => console.log(1))',
    'poller.js': 'setInterval(() => {}, 1000)',
    'page.html': '<script>console.log(1)</script>',
    'scenario.json': scenario,
    'scenarios/a.json': scenario,
  });
  const examples = new Set();
  for (const [command, text] of [['', help], ...helps]) {
    const own = text.split('Examples:\n')[1]?.match(/(?<=^ {2})(?=.*loopsim).*?(?= {2})/gm) ?? [];
    assert.ok(own.length > 0, `no examples for ${command}`);
    for (const example of own) {
      assert.ok(example.includes(`loopsim ${command}`), example);
      examples.add(example);
    }
  }
  for (const example of examples) {
    const script = example.includes('--watch') ? `exec ${example} > >(grep -q watching && kill $$)` : example;
    const { status, stdout, stderr } = await execute('bash', ['--norc', '-o', 'pipefail', '-c', script], {
      cwd,
      env: { PATH },
    });
    assert.equal(status, script === example ? 0 : 'SIGTERM', `${example}\n${stdout}${stderr}`);
  }
});

test('the manual has every command and flag', () => {
  const docs = fs.globSync(path.join(root, 'docs/*.md')).map((page) => fs.readFileSync(page, 'utf8'));
  for (const [command, text] of helps) {
    for (const term of [`loopsim ${command}`, ...flagsIn(text)]) assert.ok(docs.join().includes(term), term);
  }
});

// Each gives what its shell offers at the end of a line.
const shells = {
  async bash(line, options) {
    // With `default` and `dirnames`, it is readline that lists the names.
    const script = `source <(loopsim completion bash)
      compopt() { case $2 in default) compgen -f -- "$word" ;; dirnames) compgen -d -- "$word" ;; esac; }
      COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _loopsim; printf '%s\\n' "\${COMPREPLY[@]}"`;
    return execute('bash', ['--norc', '-c', script, 'bash', ...line.replace('=', ' = ').split(' ')], options);
  },
  async fish(line, options) {
    return execute('fish', ['-N', '-c', 'loopsim completion fish | source; complete -C $argv[1]', line], options);
  },
  async zsh(line, options) {
    // zsh completes only on a terminal. The widget prints the matches that `compadd` is given, and leaves.
    const setUp = `PROMPT=; autoload -U compinit; compinit -u; source <(loopsim completion zsh)
      compadd() {
        if [[ \${@[1,(i)(-|--)]} == *-(O|A|D)\\ * ]]; then builtin compadd "$@"; return; fi
        local -a found; builtin compadd -A found "$@"; print -rl -- $IPREFIX$^found >>$HOME/.offered; builtin compadd "$@"
      }
      comppostfuncs=(exit)`;
    fs.writeFileSync(path.join(options.env.HOME, '.zshrc'), setUp);
    const script = `: >~/.offered; zmodload zsh/zpty; zpty z zsh -d -i; zpty -w -n z "$1"$'\\t'
      zpty -r z >/dev/null; cat ~/.offered`;
    return execute('zsh', ['-f', '-c', script, 'zsh', line], options);
  },
};

for (const [shell, complete] of Object.entries(shells)) {
  const skip = !PATH.split(':').some((folder) => fs.existsSync(path.join(folder, shell))) && `no ${shell} on PATH`;
  test(`${shell} completes commands, flags, values and files`, { skip }, async (t) => {
    const options = { cwd: scratch(t, { 'app.js': '', 'apps/a.js': '' }), env: { PATH, HOME: scratch(t) } };
    const assertOffers = async (line, expected) => {
      const { stdout, stderr } = await complete(`loopsim ${line}`, options);
      const offered = lines(stdout).map((each) => each.replace(/\/?(\t.*)?$/, '').replace(/^--\w+=/, ''));
      const words = [...new Set(offered)].filter(Boolean).sort();
      assert.deepEqual({ line, words, stderr }, { line, words: expected.toSorted(), stderr: '' });
    };
    await assertOffers('', commands);
    await assertOffers('--v', ['--version']);
    for (const [command, text] of helps) await assertOffers(`${command} --`, flagsIn(text));
    await assertOffers('run --runtime node2', ['node20', 'node22', 'node24', 'node26']);
    await assertOffers('run --runtime=c', ['chrome']);
    await assertOffers('compare --runtime node10,b', ['node10,browser']);
    await assertOffers('run app.js --io ', ['real', 'virtual']);
    await assertOffers('run --input-type ', ['commonjs', 'html', 'json', 'module']);
    await assertOffers('check --search ', ['all', 'default']);
    await assertOffers('run --seed ', []);
    await assertOffers('run --explain ap', ['app.js', 'apps']);
    await assertOffers('report app.js -o ap', ['app.js', 'apps']);
    await assertOffers('check --golden ap', ['apps']);
    await assertOffers('completion ', ['bash', 'fish', 'zsh']);
  });
}

test('another shell is refused', async () => {
  const { stderr, status } = await loopsim(['completion', 'csh']);
  assert.match(stderr, /expected bash, zsh or fish/);
  assert.equal(status, 125);
});
