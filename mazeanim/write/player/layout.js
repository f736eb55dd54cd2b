const LEAST_BOARD = 150; // pixels; rather than have several smaller, the page scrolls

// Choose how many scenes stand across, and whether their text is beside or under their boards, so that the
// boards are largest. style.css says what the text needs, and fills the rest. Returns the boards' zoom.
function arrange(main, [height, width]) {
  const scenes = [...main.children], pixels = (element, name) => parseFloat(getComputedStyle(element)[name]);
  const type = pixels(scenes[0], "fontSize"), board = scenes[0].querySelector(".board");
  const needs = (name) => type * getComputedStyle(main).getPropertyValue(name);
  const [gap, left, top] = [pixels(main, "rowGap"), pixels(board, "paddingLeft"), pixels(board, "paddingTop")];

  function tried(across, isBeside, inView) {
    main.style.setProperty("--across", across);
    main.style.setProperty("--in-view", inView);
    main.classList.toggle("beside", isBeside);
    const whole = main.clientHeight - pixels(main, "paddingTop") - pixels(main, "paddingBottom");
    const heading = Math.max(...scenes.map((scene) => scene.querySelector("header")?.offsetHeight ?? 0));
    const room = [(whole + gap) / inView - gap - heading, scenes[0].clientWidth];
    const text = needs(isBeside ? "--beside" : "--under"), side = Number(isBeside);
    const shortfall = Math.max(text / room[side] / 0.55, 1); // in a tiny window, the text gives way too
    room[side] -= text / shortfall;
    const zoom = Math.max(Math.min((room[0] - top) / height, (room[1] - left) / width), 0.02);
    main.style.setProperty("--heading", `${heading}px`);
    return { zoom, worth: (zoom * (isBeside ? 1.12 : 1)) / shortfall ** 2, way: [across, isBeside, inView] };
  }

  function best(ways) {
    const sides = needs("--beside") ? [true, false] : [false];
    const all = ways.flatMap(([across, inView]) => sides.map((isBeside) => tried(across, isBeside, inView)));
    return all.reduce((a, b) => (b.worth > a.worth ? b : a));
  }

  main.classList.add("measuring");
  const counts = main.dataset.across ? [Number(main.dataset.across)] : scenes.map((_, index) => index + 1);
  let chosen = best(counts.map((across) => [across, Math.ceil(scenes.length / across)]));
  if (scenes.length > 2 && chosen.zoom * Math.max(height, width) < LEAST_BOARD) {
    const across = Math.ceil(main.clientWidth / (3 * LEAST_BOARD));
    chosen = best([[across, Math.max(main.clientHeight / (2.4 * LEAST_BOARD), 1.1)]]);
  }
  const { zoom } = tried(...chosen.way);
  main.classList.remove("measuring");
  return zoom;
}
