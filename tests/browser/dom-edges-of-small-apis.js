const context = document.createElement('canvas').getContext('2d');
const rules = new (class {
  createHTML(text) {
    return text + text;
  }
})();
for (const attempt of [
  () => ['all', 'screen', 'print'].map((query) => matchMedia(query).matches),
  () => matchMedia('all'),
  () => matchMedia(),
  () => context.fillRect(1),
  () => context.arc(NaN, 0, -1, 0, 1),
  () => context.arc(0, 0, -1 / 3, 0, 1),
  () => context.createLinearGradient(0, 0, 1, 1).addColorStop(0.5, 'hsla(10, 20%, 30%, .5)'),
  () => trustedTypes.createPolicy('default', rules).createHTML('a'),
  () => trustedTypes.createPolicy('default', rules),
  () => new URL('a#b', 'about:blank'),
  () => [new URL('#b', 'about:blank'), new URL('data:a#b', 'about:blank')],
  () => URL.canParse(),
  () => new URLSearchParams({ '\ud800': 1, '\ud801': 2 }),
  () => [URLSearchParams.prototype.get.length, document.body.appendChild.length],
]) {
  try {
    console.log(`${attempt()}`);
  } catch (error) {
    console.log(`${error}`);
  }
}
