// What the tests use inside a page, as the global `t`. It loads before the package, whose drawing it counts.

{
  const request = requestAnimationFrame.bind(window);
  const canvasOf = (it) => it.shadowRoot?.querySelector('canvas') ?? it;
  /** The clock's ms, once it stands. */
  let fixed;
  const t = {
    /** How often anything but the tests has asked for a frame. */
    requests: 0,
    async frames(count = 2) {
      while (count-- > 0) await new Promise(request);
    },
    async until(isMet) {
      const deadline = Date.now() + 30_000;
      while (!isMet()) {
        if (Date.now() > deadline) throw new Error(`never met: ${isMet}`);
        await t.frames(1);
      }
    },
    /** Stops the page's clock, and moves it on by so many seconds. */
    async advance(seconds) {
      fixed = (fixed ?? performance.now()) + 1000 * seconds;
      performance.now = () => fixed;
      await t.frames();
    },
    /** How many frames the page asks for while a few go by. */
    async activity() {
      await t.frames(3);
      const before = t.requests;
      await t.frames(3);
      return t.requests - before;
    },
    /** Of a copy, since reading a canvas often changes how the browser keeps it. */
    pixels(it) {
      const source = canvasOf(it);
      const context = new OffscreenCanvas(source.width || 1, source.height || 1).getContext('2d', { willReadFrequently: true });
      if (source.width * source.height > 0) context.drawImage(source, 0, 0);
      return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
    },
    /** The colour in the middle of the swatch's square. */
    swatch(it) {
      const { data, width, height } = t.pixels(it);
      const at = 4 * (Math.floor(height / 4) * width + Math.floor(width / 8));
      return [...data.subarray(at, at + 4)];
    },
    /** The box of what is at least half opaque, in the page's CSS px, and the colours that are opaque. */
    ink(it) {
      const { data, width, height } = t.pixels(it);
      const colors = new Set();
      let [left, top, right, bottom] = [width, height, 0, 0];
      for (let at = 0; at < width * height; at++) {
        if (data[4 * at + 3] < 128) continue;
        const [x, y] = [at % width, Math.floor(at / width)];
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), Math.max(bottom, y + 1)];
        if (data[4 * at + 3] === 255) colors.add(data.subarray(4 * at, 4 * at + 3).join());
      }
      const place = canvasOf(it).getBoundingClientRect();
      const [x, y] = [(px) => place.left + (px * place.width) / width, (px) => place.top + (px * place.height) / height];
      return right > 0 ? { box: [x(left), y(top), x(right), y(bottom)], colors: [...colors].sort() } : undefined;
    },
    async image(address) {
      const image = Object.assign(new Image(), { src: address });
      await image.decode();
      return image;
    },
    /** The largest difference in any premultiplied channel. */
    difference(first, second) {
      const [a, b] = [first, second].map((it) => (it instanceof ImageData ? it : t.pixels(it)));
      if (a.width !== b.width || a.height !== b.height) throw new Error(`${a.width}x${a.height} is not ${b.width}x${b.height}`);
      const value = ({ data }, at) => (at % 4 === 3 ? data[at] : Math.round((data[at] * data[at | 3]) / 255));
      return a.data.reduce((most, _, at) => Math.max(most, Math.abs(value(a, at) - value(b, at))), 0);
    },
    /** The events of these types from now on: an error's message, a phase, or else the type. */
    record(element, ...types) {
      const events = [];
      for (const type of types) element.addEventListener(type, (event) => events.push(event.message ?? event.detail ?? type));
      return events;
    },
    rejection: (promise) => promise.then(() => 'it resolved', (error) => error.message),
  };
  window.t = t;
  window.requestAnimationFrame = (callback) => {
    t.requests++;
    return request((stamp) => callback(fixed ?? stamp));
  };
}
