// Numbers as people type them. What could mean two things, or has anything left over, is refused.

/** @typedef {{ unit?: string, step?: number, max?: number, fps?: number }} NumberContext The field that is typed in. */

const TOKEN = /\d[\d.,:]*(?:e[-+]?\d+)?|[.,]\d+|[a-z]+|\S/g;
const THOUSANDS = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const CLOCK = /^\d+(:[0-5]?\d){1,2}([.,]\d+)?$/;

/**
 * Reads `1,5`, `1,280`, `30000/1001`, `(96 + 4) * 2` and `12 px`. Seconds may be `0:05`, `250ms` or `12f`, and a share `50%`.
 * @param {string} text
 * @param {NumberContext} [field]
 * @returns {number | undefined}
 */
export function readNumber(text, field = {}) {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[−–ー]/g, '-')
    .replaceAll('。', '.')
    .replaceAll('、', ',');
  const tokens = (plain.replace(/(?<=\d) (?=\d{3}\b)/g, '').match(TOKEN) ?? []).reverse();
  const units = unitsOf(field);
  const takes = (/** @type {string} */ token) => tokens.at(-1) === token && tokens.pop();

  /** @returns {number} */
  const factor = () => {
    if (takes('-')) return -factor();
    if (takes('+')) return factor();
    if (takes('(')) return sum() + (takes(')') ? 0 : NaN);
    const value = literal(tokens.pop() ?? '', field);
    return units.has(tokens.at(-1) ?? '') ? value * (units.get(tokens.pop() ?? '') ?? 1) : value;
  };
  const product = () => {
    for (let value = factor(); ;) {
      if (takes('*')) value *= factor();
      else if (takes('/')) value /= factor();
      else return value;
    }
  };
  const sum = () => {
    for (let value = product(); ;) {
      if (takes('+')) value += product();
      else if (takes('-')) value -= product();
      else return value;
    }
  };
  const value = tokens.length <= 200 ? sum() : NaN;
  return tokens.length === 0 && Number.isFinite(value) ? value : undefined;
}

/**
 * The words that may follow a number, and what each multiplies it by.
 * @param {NumberContext} field
 */
function unitsOf({ unit, max, fps }) {
  const units = new Map(unit ? [[unit.toLowerCase(), 1]] : []);
  if (unit === 's') units.set('sec', 1).set('ms', 0.001);
  if (unit === 's' && fps) units.set('f', 1 / fps);
  if (unit === '°') units.set('deg', 1);
  if (unit === '×') units.set('x', 1);
  if (unit === '×' || (!unit && max === 1)) units.set('%', 0.01);
  else if (!unit) units.set('px', 1);
  return units;
}

/**
 * @param {string} token
 * @param {NumberContext} field
 */
function literal(token, { unit, step = 1 }) {
  if (!/^[\d.,]/.test(token)) return NaN;
  if (unit === 's' && CLOCK.test(token))
    return token.split(':').reduce((seconds, part) => seconds * 60 + Number(part.replace(',', '.')), 0);
  if (!THOUSANDS.test(token)) return Number(token.replace(',', '.'));
  // Where fractions are usual, `1,250` may as well be one and a quarter.
  return (step < 1 || unit === 'fps') && /^\d+,\d+$/.test(token) ? NaN : Number(token.replaceAll(',', ''));
}
