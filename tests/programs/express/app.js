// An Express app from npm, with its client.
const path = require('path');
const express = require('express');

const app = express();
const notes = [];
app.use((req, res, next) => {
  console.log(req.method, req.url);
  process.nextTick(() => console.log('  tick'));
  Promise.resolve().then(() => console.log('  promise'));
  next();
});
app.use(express.json(), express.urlencoded({ extended: true }), express.static(path.join(__dirname, '_public')));

const router = express.Router();
router.get('/:id', async (req, res) => {
  await new Promise((resolve) => setTimeout(resolve, 5));
  if (!notes[req.params.id]) throw Object.assign(new Error('no such note'), { status: 404 });
  res.json({ note: notes[req.params.id], query: req.query });
});
router.post('/', (req, res) => {
  console.log('  body', req.body);
  res.status(201).cookie('last', notes.length).json({ id: notes.push(req.body) - 1 });
});
app.use('/notes', router);
app.get('/old', (req, res) => res.redirect('/notes/0'));
// eslint-disable-next-line no-unused-vars -- Express knows an error handler by its four parameters
app.use((error, req, res, next) => res.status(error.status).send(`failed: ${error.type ?? error.message}`));

const server = app.listen(0, '127.0.0.1', async () => {
  async function ask(target, init) {
    const response = await fetch(`http://127.0.0.1:${server.address().port}${target}`, init);
    const shown = ['content-type', 'content-length', 'set-cookie'].map((name) => response.headers.get(name));
    console.log(response.status, ...shown, JSON.stringify(await response.text()));
    return response.headers.get('etag');
  }
  const post = (body) => ask('/notes', { method: 'POST', body, headers: { 'Content-Type': 'application/json' } });
  await post('{"text":"héllo"}');
  await post('{broken');
  await ask('/notes', { method: 'POST', body: new URLSearchParams('a[b]=1') });
  console.log(await ask('/notes/0?x=1&x=2'));
  for (const target of ['/notes/7', '/old', '/', '/missing']) await ask(target);
  await ask('/index.html', { headers: { Range: 'bytes=4-8' } });
  server.close(() => console.log('closed'));
});
