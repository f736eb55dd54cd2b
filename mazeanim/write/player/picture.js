// The data that packing.py wrote, with each column as a typed array.
async function unpack(text) {
  const deflated = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  const buffer = await new Response(deflated.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
  const bytes = new Uint8Array(buffer), columns = bytes.indexOf(10) + 1;
  return JSON.parse(new TextDecoder().decode(bytes.subarray(0, columns)), (_, value) => {
    if (!value?.column) return value;
    const [start, length, width, least, summed] = value.column;
    if (width === 1 && !least && !summed) return bytes.subarray(columns + start, columns + start + length);
    const values = new (width === 8 ? Float64Array : Int32Array)(length);
    for (let index = 0, at = columns + start, sum = 0; index < length; index++, at += width) {
      let number = 0;
      for (let byte = width; byte--; ) number = number * 256 + bytes[at + byte];
      values[index] = sum = number + least + (summed ? sum : 0);
    }
    return values;
  });
}

// A rectangle is [top, left, bottom, right].
const placed = (top, left, height, width) => [top, left, top + height, left + width];
const overlap = (a, b) => a.map((side, index) => (index < 2 ? Math.max : Math.min)(side, b[index]));
const cover = (a, b) => a.map((side, index) => (index < 2 ? Math.min : Math.max)(side, b[index]));
const NOTHING = [Infinity, Infinity, 0, 0];

// For each line of pixels: its row or column, and its line in their tiles, of which a narrow cell shows the middle.
function lines(edges, whole) {
  const found = [];
  for (let cell = 0; cell < edges.length - 1; cell++) {
    const size = edges[cell + 1] - edges[cell];
    for (let line = 0; line < size; line++) found.push([cell, line + ((whole - size) >> 1)]);
  }
  return found;
}

// Which tile each cell shows, and the sprites over them.
class Board {
  constructor(data, sprites) {
    Object.assign(this, data, { sprites, applied: 0, overlay: [], shown: Int32Array.from(data.ground) });
    this.lines = data.edges.map((edges, axis) => lines(edges, data.tile[axis]));
    this.replaced = new Int32Array(data.changes.cells.length);
  }

  // Go to a moment, forwards or back, and return the rectangle that changes.
  seek(moment) {
    const { cells, tiles } = this.changes, cols = this.edges[1].length - 1, target = this.done[moment];
    let top = Infinity, left = Infinity, bottom = -1, right = -1;
    while (this.applied !== target) {
      const forwards = this.applied < target, change = forwards ? this.applied++ : --this.applied;
      const cell = cells[change], col = cell % cols, row = (cell - col) / cols;
      if (forwards) this.replaced[change] = this.shown[cell];
      this.shown[cell] = forwards ? tiles[change] : this.replaced[change];
      top = Math.min(top, row), bottom = Math.max(bottom, row);
      left = Math.min(left, col), right = Math.max(right, col);
    }
    const before = this.overlay, { starts, sprites, tops, lefts } = this.moving;
    this.overlay = [];
    for (let each = starts[moment]; each < starts[moment + 1]; each++) {
      this.overlay.push([sprites[each], tops[each], lefts[each]]);
    }
    this.overlay.push(...this.fixed.slice(0, this.fixedShown[moment]));
    const stamped = bottom < 0 ? NOTHING : cover(this.cell(top, left), this.cell(bottom, right));
    return [...before, ...this.overlay].map((each) => this.sprite(...each)).reduce(cover, stamped);
  }

  cell(row, col) {
    const [tops, lefts] = this.edges;
    return [tops[row], lefts[col], tops[row + 1], lefts[col + 1]];
  }

  sprite(number, top, left) {
    return placed(top, left, ...this.sprites[number].shape);
  }
}

// The canvas. Its pixels are palette indices until the last step, as in every other format.
class Picture {
  constructor(canvas, data) {
    Object.assign(this, data, { width: canvas.width, context: canvas.getContext("2d"), stop: 0 });
    this.boards = data.boards.map((board) => new Board(board, data.sprites));
    this.indices = new Uint8Array(data.background.length);
    this.image = new ImageData(canvas.width, canvas.height);
    this.pixels = new Uint32Array(this.image.data.buffer);
    const opaque = (_, at) => (at % 4 === 3 ? 255 : data.palette[at - (at >> 2)]);
    this.colours = new Uint32Array(Uint8Array.from({ length: 1024 }, opaque).buffer);
    this.whole = placed(0, 0, canvas.height, canvas.width);
    this.paint(this.whole);
  }

  show(stop, moment) {
    const switched = this.patches.filter((patch) => patch.stop <= stop !== patch.stop <= this.stop);
    this.stop = stop;
    const changed = [...switched.map((patch) => patch.rect), ...this.boards.map((board) => board.seek(moment))];
    for (const rect of changed) this.paint(overlap(rect, this.whole));
  }

  paint(rect) {
    const [top, left, bottom, right] = rect;
    if (top >= bottom || left >= right) return;
    this.lay(this.background, this.whole, rect);
    for (const patch of this.patches) if (patch.stop <= this.stop) this.lay(patch.pixels, patch.rect, rect);
    for (const board of this.boards) {
      this.stamp(board, rect);
      for (const sprite of board.overlay) {
        for (const [ink, mask] of this.sprites[sprite[0]].layers) {
          this.lay(mask, board.sprite(...sprite), overlap(rect, board.bounds), this.blends[ink]);
        }
      }
    }
    const { pixels, colours, indices, width } = this;
    for (let y = top; y < bottom; y++) {
      for (let at = y * width + left; at < y * width + right; at++) pixels[at] = colours[indices[at]];
    }
    this.context.putImageData(this.image, 0, 0, left, top, right - left, bottom - top);
  }

  // Put `source` at `place`, within `clip`. With a table of blends, it is a mask.
  lay(source, place, clip, blends) {
    const [top, left, bottom, right] = overlap(place, clip), { indices, width } = this;
    for (let y = top; y < bottom; y++) {
      let from = (y - place[0]) * (place[3] - place[1]) + left - place[1];
      for (let at = y * width + left; at < y * width + right; at++, from++) {
        indices[at] = blends ? blends[source[from]][indices[at]] : source[from];
      }
    }
  }

  stamp({ edges: [tops, lefts], lines: [down, across], tile: [height, width], tiles, shown }, clip) {
    const [top, left, bottom, right] = overlap([tops[0], lefts[0], tops.at(-1), lefts.at(-1)], clip);
    for (let y = top; y < bottom; y++) {
      const [row, line] = down[y - tops[0]], cells = row * (lefts.length - 1);
      for (let x = left; x < right; x++) {
        const place = across[x - lefts[0]];
        this.indices[y * this.width + x] = tiles[(shown[cells + place[0]] * height + line) * width + place[1]];
      }
    }
  }
}
