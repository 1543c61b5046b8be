// Bursts of input, each event pushing back the same timer.
let pending;
let saves = 0;
let events = 0;
(function onInput() {
  clearTimeout(pending);
  pending = setTimeout(() => ++saves === 5000 && console.log(saves), 100);
  if (++events < 500_000) setTimeout(onInput, events % 100 === 0 ? 500 : 10);
})();
