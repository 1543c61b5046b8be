const { createHistogram } = require('perf_hooks');

let state = 1;
const random = () => (state = (state * 48271) % 2147483647);
for (const options of [undefined, { figures: 1 }, { lowest: 1000, highest: 1e6, figures: 2 }]) {
  const histogram = createHistogram(options);
  console.log(histogram, histogram.percentile(50), histogram.minBigInt);
  for (const count of [1, 3, 200]) {
    for (let index = 0; index < count; index++) histogram.record(1 + (random() % 10 ** (1 + (random() % 7))));
    console.log(JSON.stringify({ ...histogram.toJSON(), stddev: histogram.stddev.toFixed(3) }), [0.1, 50, 99, 100].map((p) => histogram.percentile(p)));
  }
  const sum = createHistogram(options);
  sum.record(5n);
  sum.add(histogram);
  histogram.reset();
  console.log(sum.count, sum.maxBigInt, sum.mean, histogram.count);
}
for (const action of [(h) => h.record(0), (h) => h.record('1'), (h) => h.percentile(0), (h) => h.add({}), () => createHistogram({ figures: 6 })]) {
  try {
    action(createHistogram());
  } catch (error) {
    console.log(error.code, error.message);
  }
}
