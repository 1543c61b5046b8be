// Ports keep their backlog and their pace in another loop, and two workers talk while the page is blocked.
const start = (source) => new Worker(URL.createObjectURL(new Blob([source])));
const next = (target) => new Promise((resolve) => (target.onmessage = resolve));
const ready = async (source) => {
  const worker = start(`${source}; setTimeout(postMessage, 0, 'ready')`);
  await next(worker);
  return worker;
};
function block(ms) {
  for (const end = Date.now() + ms; Date.now() < end; );
}
(async () => {
  const echo = start('onmessage = ({ data, ports }) => postMessage(data, ports)');
  const buffer = new Uint8Array([1, 2]).buffer;
  echo.postMessage({ buffer, file: new File(['text'], 'a.txt'), map: new Map([[1, 2]]) }, [buffer]);
  const { data } = await next(echo);
  console.log(buffer.byteLength, data.buffer.byteLength, data.file.name, await data.file.text(), data.map.get(1));

  const trip = new MessageChannel();
  trip.port1.postMessage('before');
  echo.postMessage({ port: trip.port2 }, [trip.port2]);
  trip.port1.postMessage('during');
  const back = await next(echo);
  console.log(back.data.port === back.ports[0], (await next(back.ports[0])).data, (await next(back.ports[0])).data);

  const paced = await ready(`onmessage = ({ ports: [port] }) => {
    for (const n of [1, 2]) port.postMessage('port ' + n), postMessage('worker ' + n) }`);
  const line = new MessageChannel();
  paced.onmessage = line.port1.onmessage = (event) => console.log(event.data);
  paced.postMessage(0, [line.port2]);
  block(200);
  setTimeout(() => console.log('timer'));
  await new Promise((resolve) => setTimeout(resolve, 50));

  const asker = await ready(`onmessage = ({ ports: [port] }) => {
    port.onmessage = ({ data }) => postMessage(data); port.postMessage(20) }`);
  const doubler = await ready('onmessage = ({ ports: [port] }) => (port.onmessage = ({ data }) => port.postMessage(2 * data))');
  const between = new MessageChannel();
  asker.onmessage = (event) => console.log('doubled', event.data);
  asker.postMessage(0, [between.port1]);
  doubler.postMessage(0, [between.port2]);
  block(200);
  await new Promise((resolve) => setTimeout(resolve));
  console.log('after the block');

  const radio = new BroadcastChannel('news');
  await ready(`const radio = new BroadcastChannel('news');
    radio.onmessage = ({ data }) => radio.postMessage('heard ' + data)`);
  await new Promise((resolve) => setTimeout(resolve, 50));
  radio.postMessage('this');
  console.log((await next(radio)).data);

  const spinner = start('postMessage("spinning"); for (;;);');
  console.log((await next(spinner)).data);
  spinner.terminate();
})();
