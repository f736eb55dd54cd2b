const data = await unpack(document.getElementById("data").textContent);
const control = Object.fromEntries([...document.querySelectorAll(".controls [id]")].map((each) => [each.id, each]));
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const cellText = (cell, cols) => `(${Math.floor(cell / cols)}, ${cell % cols})`;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// The index of the last of the sorted times that has come, or -1.
function latest(times, time) {
  let low = 0, high = times.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

// The sentence and the panels of one search.
class Story {
  constructor(section, story) {
    Object.assign(this, story, { section, sentence: section.querySelector(".sentence") });
    const [forms, numbers] = story.sentences.forms;
    let named = 0;
    this.firstCells = Int32Array.from(numbers, (form) => (named += forms[form].length - 1) - forms[form].length + 1);
  }

  show(stop) {
    const row = this.rows[stop], { forms: [forms, numbers], cells, cols } = this.sentences;
    const cell = (index) => element("span", cellText(cells[this.firstCells[row] + index], cols));
    const parts = forms[numbers[row]].flatMap((part, index) => (index ? [cell(index - 1), part] : [part]));
    if (row !== this.row) this.sentence.replaceChildren(...parts);
    this.row = row;
    this.sentence.classList.toggle("closing", row === numbers.length - 1);
    this.section.querySelectorAll(".code li").forEach((line, index) => {
      line.ariaCurrent = index === this.lines[row] ? "step" : null;
    });
    const counts = [...this.counts.map((column) => column[row]), this.entries && this.list(row)];
    this.section.querySelectorAll("dd").forEach((count, index) => (count.textContent = counts[index]));
  }

  // Show as many entries as fit, and return how many there are.
  list(row) {
    const { firsts, lives, cells, cols, notes: [notes, numbers] } = this.entries;
    const list = this.section.querySelector(".entries"), items = [];
    const room = Math.max(Math.floor((list.clientHeight + 1) / parseFloat(getComputedStyle(list).gridAutoRows)), 1);
    let count = 0;
    for (let span = 0; span < firsts.length; span++) {
      if (firsts[span] <= row && row < firsts[span] + lives[span] && count++ < room) {
        items.push(element("li", element("code", cellText(cells[span], cols)), " ", notes[numbers[span]]));
      }
    }
    list.replaceChildren(...items);
    this.section.querySelector(".more").textContent = count > room ? data.words.hidden.join(count - room) : "";
    return count;
  }
}

const canvas = document.querySelector("canvas");
const picture = new Picture(canvas, data.picture);
const stories = [...document.querySelectorAll(".search")].map((each, index) => new Story(each, data.stories[index]));
const last = data.times.length - 1;
let stop = 0, time = 0, played = 0, playing = false, request;

function tell() {
  for (const story of stories) story.show(stop);
  control.position.value = stop;
  control.position.ariaValueText = control.step.textContent = data.words.step.join(data.steps[stop]);
}

function setPlaying(wanted) {
  playing = wanted;
  control.play.ariaLabel = control.play.dataset[playing ? "pause" : "play"];
  control.play.title = `${control.play.ariaLabel} (K)`;
  control.play.classList.toggle("playing", playing);
  for (const story of stories) story.sentence.ariaLive = playing ? "off" : "polite";
  cancelAnimationFrame(request);
  if (playing) request = requestAnimationFrame((now) => advance(now, now));
  else picture.show(stop, stop);
}

function go(wanted, keepPlaying = false) {
  stop = Math.min(Math.max(wanted, 0), last);
  time = data.times[stop];
  setPlaying(keepPlaying);
  picture.show(stop, stop);
  tell();
}

function advance(before, now) {
  const seconds = Math.min((now - before) / 1000, 1); // a hidden tab gets no frames, and loses no steps
  time += seconds * data.ticksASecond * control.speed.value;
  if (time >= data.duration) {
    if (data.plays && ++played >= data.plays) return go(last);
    time = 0;
  }
  const reached = latest(data.times, time), glide = latest(data.glides.starts, time);
  const glides = !calm.matches && time < data.glides.ends[glide];
  picture.show(reached, glides ? last + 1 + glide : reached);
  if (reached !== stop) (stop = reached), tell();
  request = requestAnimationFrame((next) => advance(now, next));
}

function restart(play) {
  played = 0;
  go(0, play);
}

function changeSpeed(by) {
  control.speed.selectedIndex = Math.min(Math.max(control.speed.selectedIndex + by, 0), control.speed.length - 1);
}

const actions = {
  play: () => (!playing && stop === last ? restart(true) : setPlaying(!playing)),
  back: (event) => go(stop - (event.shiftKey ? 10 : 1)),
  forward: (event) => go(stop + (event.shiftKey ? 10 : 1)),
  restart: () => restart(playing),
  end: () => go(last),
};
const keys = {
  " ": actions.play, k: actions.play,
  arrowleft: actions.back, pageup: actions.back,
  arrowright: actions.forward, pagedown: actions.forward,
  home: actions.restart, r: actions.restart, end: actions.end,
  "-": () => changeSpeed(-1), "+": () => changeSpeed(1), "=": () => changeSpeed(1),
};

for (const [id, action] of Object.entries(actions)) control[id].onclick = action;
// A clicked button gives up the focus, or Space would press it again instead of playing.
onclick = (event) => event.detail && event.target.closest("button")?.blur();
canvas.onclick = actions.play;
control.position.onpointerdown = () => setPlaying(false);
control.position.oninput = () => go(control.position.valueAsNumber);
calm.onchange = () => calm.matches && setPlaying(false);
onresize = () => {
  canvas.style.imageRendering = canvas.clientWidth >= 2 * canvas.width ? "pixelated" : "";
  tell();
};
onkeydown = (event) => {
  const action = keys[event.key.toLowerCase()];
  const presses = event.key === " " && event.target.matches("button, select");
  if (!action || presses || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event);
};

document.querySelector(".controls").disabled = false;
control.step.style.minWidth = `${data.words.step.join(data.steps[last]).length * 0.9}ch`;
onresize();
restart(!calm.matches);
