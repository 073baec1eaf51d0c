/** The script of the one-file page, for a browser source in OBS or any player of HTML. */

/** @import { Values } from '../types.js' */
/** @import { Embedded } from './embedded.js' */
import { KinetypeError } from '../error.js';
import { fitInto, watchPixelRatio } from '../pixels.js';
import { Player } from '../player.js';
import { valuesOf } from './actions.js';
import { readAddress } from './address.js';
import { messageOf, openEmbedded } from './embedded.js';

/** @type {Embedded} */
const embedded = JSON.parse(document.getElementById('title')?.textContent ?? '');
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const notice = /** @type {HTMLElement} */ (document.querySelector('output'));
const player = new Player(canvas, { onError: report, onPhase: (phase) => (document.body.dataset.phase = phase) });

/** What the address last said, if it was taken. @type {ReturnType<typeof readAddress> | undefined} */
let settings;
/** Whether OBS has said that the source is in the programme. */
let isActive = false;
let queue = Promise.resolve();

/**
 * Runs cues in their order, after the title has opened. Resolves when the cue has played out, to whether it was taken.
 *
 * @param {() => Promise<{ settled: Promise<void> } | void> | { settled: Promise<void> } | void} cue
 */
async function enqueue(cue) {
  const given = queue.then(cue);
  queue = given.then(() => {}, report);
  return given.then((result) => result?.settled).then(() => true, () => false);
}

/**
 * OBS shows no console, so a page that cannot start says why. Once it has, no message may reach the viewers.
 *
 * @param {unknown} error
 */
function report(error) {
  console.error(`Kinetype: ${messageOf(error)}`);
  if (!settings) notice.textContent = messageOf(error);
}

function fit() {
  if (!player.title) return;
  fitInto(player.title, canvas, innerWidth, innerHeight);
  player.refresh();
}

function describe() {
  const { title } = player;
  canvas.textContent = title?.texts(title.duration).filter(Boolean).join('\n') ?? '';
}

/** @param {Values} values */
async function update(values, skip = false) {
  const cue = await player.update(values, { skip });
  describe();
  for (const warning of player.title?.warnings ?? []) console.warn(`Kinetype: ${warning}`);
  return cue;
}

/** The values that the page was made with, for those that leave the address. @type {Values} */
let initial = {};

async function followAddress() {
  if (!player.title) return;
  const next = readAddress(location.href);
  const folded = (/** @type {string} */ name) => name.toLowerCase().replace(/[ _-]/g, '');
  const [had, has] = [settings, next].map((it) => Object.keys(it?.values ?? {}).map(folded));
  const dropped = Object.entries(initial).filter(([name]) => had.includes(folded(name)) && !has.includes(folded(name)));
  const changed = Object.entries(next.values).filter(([name, value]) => value !== settings?.values[name]);
  await update(Object.fromEntries([...dropped, ...changed]), !settings);
  const isFirst = !settings;
  settings = next;
  notice.textContent = '';
  player.hold = next.hold ?? embedded.hold ?? Infinity;
  if (isFirst && !next.isManual) player.play();
  player.refresh();
}

function restart() {
  player.reset();
  player.play();
}

/** CasparCG's names, which it calls with these arguments. */
const controls = {
  play: () => enqueue(() => (settings ? { settled: player.play() } : undefined)),
  stop: () => enqueue(() => ({ settled: player.stop() })),
  next: () => controls.stop(),
  update: (/** @type {Values | string} */ values) => enqueue(() => update(typeof values === 'string' ? JSON.parse(values) : values)),
};
Object.assign(window, controls);

/**
 * @param {string} type
 * @param {(detail: any) => void} listener
 */
function onEvent(type, listener) {
  addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail ?? {}));
}

/** @param {() => void} cue */
function unlessManual(cue) {
  enqueue(() => void (settings && !settings.isManual && cue()));
}

// A hidden source gets no frames, so it is cleared at once: its last picture would flash when it is shown again.
onEvent('obsSourceVisibleChanged', ({ visible }) => unlessManual(() => (visible ? isActive || restart() : player.reset())));
// In studio mode it has already entered in the preview, and must do so again for the viewers.
onEvent('obsSourceActiveChanged', ({ active }) => {
  unlessManual(() => {
    isActive = active;
    if (active) restart();
    else player.stop();
  });
});
// obs-websocket's `emit_event` reaches every browser source, so `title` can pick one.
onEvent('kinetype', ({ title = document.title, action, values }) => {
  if (title !== document.title) return;
  if (values) controls.update(values);
  if (action === 'play') controls.play();
  else if (action === 'stop') controls.stop();
  else if (action) report(new KinetypeError(`\`action\` cannot be "${action}"; give play or stop`));
});
addEventListener('hashchange', () => enqueue(followAddress));
addEventListener('resize', fit);
watchPixelRatio(fit);

enqueue(async () => {
  const title = await openEmbedded(embedded);
  fitInto(title, canvas, innerWidth, innerHeight);
  player.attach(title);
  initial = valuesOf(player);
  await followAddress();
});
