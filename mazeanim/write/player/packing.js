// The data that packing.py wrote, with each column as a typed array.
async function unpack(text) {
  const deflated = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  const buffer = await new Response(deflated.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
  const bytes = new Uint8Array(buffer), columns = bytes.indexOf(10) + 1;
  return JSON.parse(new TextDecoder().decode(bytes.subarray(0, columns)), (_, value) => {
    if (value?.chosen) {
      const { width, lines, chosen } = value, pixels = new Uint8Array(width * chosen.length);
      chosen.forEach((line, row) => pixels.set(lines.subarray(line * width, (line + 1) * width), row * width));
      return pixels;
    }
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

// How many of the rising numbers are at most `most`.
function countUpTo(numbers, most) {
  let low = 0, high = numbers.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= most) low = middle + 1;
    else high = middle;
  }
  return low;
}
