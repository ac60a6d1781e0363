// What the server said when it drew the page, and how to tell it more.

export const facts = document.getElementById("push-script").dataset;

/** Post some fields. If they are refused, throw an error whose message is for the player. */
export async function post(path, fields = {}) {
  const token = document.cookie.match(`(?:^|; )${facts.csrfCookie}=([^;]*)`)?.[1];
  const response = await fetch(facts.site + path, {
    method: "POST",
    body: new URLSearchParams(fields),
    headers: { "X-CSRFToken": token },
    // The page may be closing.
    keepalive: true,
  }).catch(() => null);
  if (response?.ok && !response.redirected) return;
  const refusal = await response?.json().catch(() => null);
  throw new Error(refusal?.detail ?? "The site did not answer. Reload the page and try again.");
}
