// Six requests to a host are out at once, and one for a URL, unless they bypass the cache.
const unique = `${Math.random()}${Date.now()}`;
async function waves(label, count, request) {
  const start = performance.now();
  const wave = () => Math.floor((performance.now() - start) / 200);
  console.log(label, (await Promise.all(Array.from({ length: count }, (_, n) => request(n).then(wave, () => '-')))).join(' '));
}
(async () => {
  await waves('distinct', 8, (n) => fetch(`/slow?${unique}a${n}`));
  await waves('the same', 2, () => fetch(`/slow?${unique}b`));
  await waves('no-store', 3, () => fetch(`/slow?${unique}c`, { cache: 'no-store' }));
  await waves('POST', 3, () => fetch('/slow', { method: 'POST' }));
  await waves('one aborted', 8, (n) => fetch(`/slow?${unique}d${n}`, { signal: n ? null : AbortSignal.timeout(30) }));
})();
