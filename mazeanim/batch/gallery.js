const one = (selector) => document.querySelector(selector);
const pressed = (button) => button.getAttribute("aria-pressed") === "true";
const press = (button, on) => button.setAttribute("aria-pressed", on);

const cards = [...document.querySelectorAll("article")];
const names = cards.map((card) => card.querySelector("h2").textContent.toLowerCase());
const statuses = [...one("#statuses").children];

function filter() {
  const status = statuses.find(pressed).value;
  const words = one("#name").value.toLowerCase().split(" ");
  cards.forEach((card, index) => {
    const fits = status === "changed" ? "changed" in card.dataset : ["all", card.dataset.status].includes(status);
    const hidden = !fits || !words.every((word) => names[index].includes(word));
    if (card.hidden !== hidden) card.hidden = hidden;
  });
  one("#none").hidden = cards.some((card) => !card.hidden);
  scrollTo(0, 0);
}

// A maze that lacks the count comes last either way.
function sort() {
  const key = one("#sort").value;
  const sign = pressed(one("#reverse")) ? -1 : 1;
  const ranked = cards.map((card, index) => [sign * (key ? parseFloat(card.dataset[key]) : index), card]);
  ranked.sort(([a], [b]) => isNaN(a) - isNaN(b) || a - b || 0);
  one("main").replaceChildren();
  for (const [, card] of ranked) one("main").append(card);
  scrollTo(0, 0);
}

// Only what is in sight moves. A picture cannot be paused, so a copy of its first frame stands in for it.
const inSight = new Set();
function setMotion(card) {
  const paused = pressed(one("#pause"));
  const media = card.querySelector("img, video");
  card.querySelector("canvas")?.remove();
  if (media instanceof HTMLVideoElement) {
    if (inSight.has(card) && !paused) media.play().catch(() => {});
    else media.pause();
  } else if (media && paused && inSight.has(card)) {
    media.onload = () => setMotion(card);
    if (!media.naturalWidth) return;
    const still = document.createElement("canvas");
    [still.width, still.height] = [media.naturalWidth, media.naturalHeight];
    still.getContext("2d").drawImage(media, 0, 0);
    media.after(still);
  }
}
const watcher = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    if (isIntersecting) inSight.add(target);
    else if (!inSight.delete(target)) continue;
    setMotion(target);
  }
});
cards.forEach((card) => watcher.observe(card));

for (const button of statuses) {
  button.onclick = () => {
    statuses.forEach((each) => press(each, each === button));
    filter();
  };
}
one("#name").oninput = filter;
one("#sort").onchange = sort;
one("#reverse").onclick = ({ target }) => {
  press(target, !pressed(target));
  sort();
};
press(one("#pause"), matchMedia("(prefers-reduced-motion: reduce)").matches);
one("#pause").onclick = ({ target }) => {
  press(target, !pressed(target));
  inSight.forEach(setMotion);
};
one("main").onclick = ({ target }) => {
  const picture = target.closest("button")?.querySelector("img");
  if (!picture) return;
  one("dialog").replaceChildren(picture.cloneNode());
  one("dialog").showModal();
};
one("dialog").onclick = () => one("dialog").close();
