// What the server refuses.

import assert from 'node:assert/strict';
import { readdir } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { startServer } from './support/studio.js';

const SCENE = '{ "size": [64, 36], "layers": [{ "text": "Hi" }] }';
const server = await startServer({ 'a.json': SCENE, 'secret.txt': 'secret' }, ['a.json']);
const { port, hostname, pathname: root } = new URL(server.url);
after(() => server.close());

/**
 * Sends the path and the headers exactly as given, which `fetch` would not.
 * @param {string} method
 * @param {string} path
 * @param {{ headers?: Record<string, string>, body?: unknown }} [options]
 * @returns {Promise<import('node:http').IncomingMessage>}
 */
function send(method, path, { headers, body } = {}) {
  return new Promise((resolve, reject) => {
    const options = {
      hostname,
      port,
      method,
      path,
      agent: false,
      headers: { 'Content-Type': 'application/json', ...headers },
    };
    request(options, (response) => resolve(response.resume()))
      .on('error', reject)
      .end(JSON.stringify(body));
  });
}

/** @param {Parameters<typeof send>} parts */
async function status(...parts) {
  return (await send(...parts)).statusCode;
}

async function revision(text = '{}') {
  return { text, version: (await (await fetch(`${server.url}api/file`)).json()).contents.version };
}

test('the address is on loopback, and its page may load only its own files', async () => {
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  const { statusCode, headers } = await send('GET', root);
  assert.equal(statusCode, 200);
  assert.match(String(headers['content-security-policy']), /^default-src 'none'; script-src 'self';/);
  assert.equal(headers['referrer-policy'], 'no-referrer');
});

test('a request without the token is refused', async () => {
  for (const path of ['/', '/main.js', '/api/file', `/${'0'.repeat(32)}/api/file`, `${root.slice(0, -2)}/api/file`]) {
    assert.equal(await status('GET', path), 403, path);
  }
  assert.equal(await status('PUT', '/api/file', { body: await revision() }), 403);
});

test('a request from another origin, or under another name, is refused even with the token', async () => {
  /** @type {Record<string, string>[]} */
  const strangers = [
    { Origin: 'http://example.test' },
    { Origin: 'null' },
    { Origin: `http://${hostname}` },
    { Host: `example.test:${port}` },
  ];
  for (const headers of strangers) {
    assert.equal(await status('GET', `${root}api/file`, { headers }), 403);
    assert.equal(await status('PUT', `${root}api/file`, { headers, body: await revision() }), 403);
  }
  assert.equal(await server.read('a.json'), SCENE);
  assert.equal(await status('GET', `${root}api/file`, { headers: { Origin: `http://${hostname}:${port}` } }), 200);
});

test('no other file is served', async () => {
  for (const path of ['secret.txt', '../secret.txt', '..%2Fwork%2Fsecret.txt', 'css/../../secret.txt']) {
    assert.equal(await status('GET', root + path), 404, path);
  }
});

test('nothing is written outside the folder', async () => {
  const outside = join(server.folder, '..');
  for (const name of ['../out', join(outside, 'out'), '..\\out', '..', 'sub/out']) {
    const body = { draft: { text: SCENE }, target: 'PNG sequence', name, may_replace: true };
    assert.equal(await status('POST', `${root}api/export`, { body }), 422, name);
  }
  assert.equal(await status('PUT', `${root}api/file`, { body: { ...(await revision()), path: '../out.json' } }), 422);
  assert.deepEqual([await readdir(outside), await readdir(server.folder)], [['work'], ['a.json', 'secret.txt']]);
});

test('too large a request is refused', async () => {
  assert.equal(await status('PUT', `${root}api/file`, { body: await revision(' '.repeat(2 << 20)) }), 413);
  assert.equal(
    await status('POST', `${root}api/scenes`, { body: { draft: { text: ' '.repeat(4 << 20) }, layer: 0 } }),
    413,
  );
  assert.equal(await server.read('a.json'), SCENE);
});

/**
 * @param {string} name
 * @param {BodyInit} body
 */
async function upload(name, body) {
  return (await fetch(`${server.url}api/media?${new URLSearchParams({ name })}`, { method: 'POST', body })).status;
}

test('an upload names no path, and only a video or a sound is given back', async () => {
  const outside = join(server.folder, '..');
  for (const name of ['../out.mp4', join(outside, 'out.mp4'), '..\\out.mp4', 'sub/out.mp4', '.mp4', 'out.sh'])
    assert.equal(await upload(name, 'video'), 422, name);
  assert.equal(await status('POST', `${root}api/media?name=out.mp4&folder=..`, { body: 'video' }), 400);
  assert.equal(await status('POST', '/api/media?name=out.mp4', { body: 'video' }), 403);
  assert.deepEqual([await readdir(outside), await readdir(server.folder)], [['work'], ['a.json', 'secret.txt']]);

  await server.write('../outside.mp4', 'secret');
  for (const name of ['secret.txt', 'a.json', '..%2Foutside.mp4', encodeURIComponent(join(outside, 'outside.mp4'))])
    assert.equal(await status('GET', `${root}api/media/${name}`), 404, name);
});

test('an upload may be larger than other requests, up to its own limit', async () => {
  // The server stops reading, so the client may see the connection go before it sees the answer.
  assert.equal(await upload('large.mp4', new Uint8Array((256 << 20) + 1)).catch(() => 413), 413);
  assert.equal(await upload('small.mp4', new Uint8Array(5 << 20)), 200);
  assert.deepEqual(await readdir(server.folder), ['a.json', 'secret.txt', 'small.mp4']);
});

test('a frame of the first release’s route has the scene’s own size, and a layer may be a number', async () => {
  const body = JSON.stringify({ draft: { text: SCENE, stage: null }, layer: 0 });
  const headers = { 'Content-Type': 'application/json' };
  const { id, layer } = await (await fetch(`${server.url}api/scenes`, { method: 'POST', headers, body })).json();
  const sizeOf = async (/** @type {string} */ query) =>
    JSON.parse(String((await send('GET', `${root}api/scenes/${id}/frames/0${query}`)).headers['kinetype-patch']))
      .canvas;
  assert.deepEqual(
    [layer, await sizeOf(''), await sizeOf('?width=9999'), await sizeOf('?width=32&draft=true')],
    [0, [64, 36], [64, 36], [32, 18]],
  );
  assert.equal(await status('GET', `${root}api/scenes/${id}/layers/0/strips/fade`), 200);
});
