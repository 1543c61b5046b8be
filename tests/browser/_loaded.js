console.log('loaded', document.readyState, document.currentScript?.getAttribute('src'));
