// Plays a chess move with the WebAssembly engine, and then stops an endless search.
//
//   node examples/wasm/play.mjs boyi.wasm [MOVETIME]

import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';

const [path = 'boyi.wasm', movetime = '200'] = process.argv.slice(2);

/** @type {TransformStream<string, string>} */
const stream = new TransformStream();
const [reader, writer] = [stream.readable.getReader(), stream.writable.getWriter()];

/** The host's end of the conversation: see connect_js.go. */
const boyi = {
  read: async () => (await reader.read()).value,
  /** @type {(lines: string) => void} */
  write: () => {},
};

/**
 * Sends commands, and prints the line that begins with answer and how long it took.
 * @param {string} commands
 * @param {string} answer
 */
async function ask(commands, answer) {
  const began = performance.now();
  const line = await new Promise((resolve) => {
    boyi.write = (lines) => lines.split('\n').filter((line) => line.startsWith(answer)).forEach(resolve);
    writer.write(commands);
  });
  console.log(`${commands.split('\n').at(-1)}: ${line} after ${Math.round(performance.now() - began)} ms`);
}

// Go's own loader defines the global Go. A web page would ship a copy of it.
const goroot = execFileSync('go', ['env', 'GOROOT'], { encoding: 'utf8' }).trim();
await import(pathToFileURL(`${goroot}/lib/wasm/wasm_exec.js`).href);
const go = new (Reflect.get(Object.assign(globalThis, { boyi }), 'Go'))();
// The loader leaves Go's timers set when the module ends, and they would throw.
go.exit = process.exit;
const { instance } = await WebAssembly.instantiate(new Uint8Array(await readFile(path)), go.importObject);
const running = go.run(instance);

// Code is compiled as it first runs, which is better done off the clock.
// The overhead leaves room for what is compiled later, and for a slow timer.
await ask('setoption name Move Overhead value 50\ngo depth 6', 'bestmove');
await ask(`position startpos moves e2e4\ngo movetime ${movetime}`, 'bestmove');
await ask('go infinite\nisready', 'readyok');
await new Promise((resolve) => setTimeout(resolve, 100));
await ask('stop', 'bestmove');
// The end of its input ends the engine, as "quit" would.
await writer.close();
await running;
