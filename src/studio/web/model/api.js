// Requests to the server. The page's own address holds the token, so relative addresses carry it.

/** The server's refusal of a request. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {Problem} problem
   */
  constructor(status, problem) {
    super(problem.help ? `${problem.message}; ${problem.help}` : problem.message);
    this.status = status;
    this.problem = problem;
  }
}

/**
 * @param {string} method
 * @param {string} route
 * @param {unknown} [body]
 */
export async function request(method, route, body) {
  const content =
    body === undefined ? {} : { body: JSON.stringify(body), headers: { 'Content-Type': 'application/json' } };
  const response = await fetch(`api/${route}`, { method, ...content });
  if (response.ok) return response;
  if (response.status === 403) throw new Refusal(403, { message: 'the studio was restarted, and has a new address' });
  throw new Refusal(response.status, await response.json().catch(() => ({ message: response.statusText })));
}

/**
 * @param {string} method
 * @param {string} route
 * @param {unknown} [body]
 */
export async function ask(method, route, body) {
  return (await request(method, route, body)).json();
}

/**
 * @param {unknown} error
 * @returns {Problem}
 */
export function problemOf(error) {
  if (error instanceof Refusal) return error.problem;
  return { message: 'the studio does not answer', help: 'see whether it still runs in your terminal' };
}

/** @param {unknown} error */
export function isConflict(error) {
  return error instanceof Refusal && error.status === 409;
}
