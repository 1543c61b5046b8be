onpopstate = (event) => console.log('popstate', JSON.stringify(event.state), location.hash);
onhashchange = () => console.log('hashchange', location.hash);
setTimeout(() => {
  const state = { page: 1 };
  history.pushState(state, '', '/list#a');
  console.log(location.pathname, location.hash, history.state.page, history.state === state);
  history.replaceState({ page: 2 }, '', '?q=1');
  console.log(location.pathname + location.search, history.state.page);
  try { history.pushState(null, '', 'http://localhost:1/'); } catch (error) { console.log(error.name); }
  location.hash = 'c';
  console.log(history.state);
  setTimeout(() => console.log('timer'));
}, 100);
