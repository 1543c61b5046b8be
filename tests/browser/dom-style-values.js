const { style } = document.createElement('div');
for (const [name, value] of [
  ['color', 'RED'], ['color', 'rgb(1,2,3)'], ['color', 'rgba(0,0,0,.5)'], ['backgroundColor', '#0af'], ['background', 'blue'],
  ['width', '10.50px'], ['width', `${100 / 3}%`], ['left', `${0.1 + 0.2}px`], ['left', 5], ['top', 0], ['opacity', '.5'],
  ['transform', 'translate(1px,2.50px) rotate(45deg)'], ['transform', `translateX(${1 / 3}px)`], ['display', 'flex'], ['zIndex', 3],
]) {
  style.cssText = '';
  style[name] = value;
  console.log(name, style[name], style.cssText);
}
