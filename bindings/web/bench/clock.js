/** A stopwatch for a page's thread. On Linux it counts CPU time, which other programs hardly disturb. */

import { existsSync, readdirSync, readFileSync } from 'node:fs';

/** A process may end while it is read. */
function read(path) {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** The milliseconds for which the main thread of `root`, and of each process below it, has run. */
function runTimes(root) {
  const pids = readdirSync('/proc').map(Number).filter(Boolean);
  const parents = new Map(pids.map((pid) => [pid, Number(read(`/proc/${pid}/stat`).split(') ').at(-1).split(' ')[1])]));
  const isBelow = (pid) => pid === root || (Boolean(pid) && isBelow(parents.get(pid)));
  return new Map(pids.filter(isBelow).map((pid) => [pid, Number(read(`/proc/${pid}/schedstat`).split(' ')[0]) / 1e6]));
}

/** Gives a function that says how long the busiest of a browser's main threads has run since it was last called. */
export function stopwatch(browser) {
  const now = () => (existsSync('/proc/self/schedstat') ? runTimes(browser.process().pid) : new Map([[0, performance.now()]]));
  let last = now();
  return () => {
    const before = last;
    last = now();
    return Math.max(...Array.from(last, ([pid, time]) => time - (before.get(pid) ?? time)));
  };
}
