import { byId } from "./dom.js";

const { csrf } = byId("studio").dataset;
const PATIENCE = 30_000;

// Worth trying again, unlike a refusal.
export class Unreachable extends Error {}

export class Refusal extends Error {
  constructor(status, body) {
    const messages = (value) => (value && typeof value === "object" ? Object.values(value).flatMap(messages) : [value]);
    super(messages(body).join(" "));
    this.status = status;
  }
}

export async function call(url, body, options = {}) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrf };
  const sending = body && { method: "POST", body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(url, { headers, signal: AbortSignal.timeout(PATIENCE), ...sending, ...options });
    answer = [204, 404].includes(response.status) ? { detail: "That is no longer there." } : await response.json();
  } catch {
    // A proxy's error page, or half an answer, is as good as none.
  }
  // Signing in again in another tab makes this page's CSRF token stale.
  const isSignedOut = response?.status === 401 || (response?.status === 403 && /CSRF/.test(answer?.detail));
  const isOffline = !answer || response.status >= 500;
  byId("signed-out").hidden = !isSignedOut;
  byId("offline").hidden = !isOffline;
  if (isSignedOut || isOffline) throw new Unreachable();
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}
