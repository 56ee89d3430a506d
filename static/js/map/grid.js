// The board's geometry, in square widths from its top left corner. app/rendering/map/geometry.py agrees.
// A square is [column, row], counted from 0.

const PITCH = Math.sqrt(3) / 2;
const RADIUS = 1 / Math.sqrt(3);

export const board = { columns: 0, rows: 0, width: 0, height: 0, hex: false, diagonals: false };

export function readBoard({ columns, rows, width, height, grid, diagonals }) {
  Object.assign(board, {
    columns: +columns,
    rows: +rows,
    width: +width,
    height: +height,
    hex: grid === "hex",
    diagonals: diagonals !== undefined,
  });
}

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
export const apart = ([x1, y1], [x2, y2]) => Math.hypot(x1 - x2, y1 - y2);
export const closest = (items, measure) => items.reduce((a, b) => (measure(b) < measure(a) ? b : a), items[0]);

export function columnName(column) {
  const letter = (index) => String.fromCharCode(65 + index);
  return (column > 25 ? letter(Math.floor(column / 26) - 1) : "") + letter(column % 26);
}

export const nameOf = ([column, row]) => columnName(column) + (row + 1);

export function squareNamed(name) {
  const [, letters, row] = name.match(/^([A-Z]+)(\d+)/);
  return [[...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt() - 64, 0) - 1, row - 1];
}

export const onBoard = ([column, row]) => column >= 0 && row >= 0 && column < board.columns && row < board.rows;
export const ontoBoard = ([column, row]) => [clamp(column, 0, board.columns - 1), clamp(row, 0, board.rows - 1)];

export function centre([column, row]) {
  return board.hex ? [column + 0.5 + (row & 1) / 2, RADIUS + row * PITCH] : [column + 0.5, row + 0.5];
}

export function squareAt([x, y]) {
  if (!board.hex) return [Math.floor(x), Math.floor(y)];
  const above = Math.floor((y - RADIUS) / PITCH);
  const candidates = [above, above + 1].map((row) => [Math.floor(x - (row & 1) / 2), row]);
  return closest(candidates, (square) => apart(centre(square), [x, y]));
}

export function distance([c1, r1], [c2, r2]) {
  const [across, down] = [c2 - c1, r2 - r1];
  if (board.hex) {
    const slant = across - (r2 >> 1) + (r1 >> 1);
    return Math.max(Math.abs(slant), Math.abs(down), Math.abs(slant + down));
  }
  return board.diagonals ? Math.max(Math.abs(across), Math.abs(down)) : Math.abs(across) + Math.abs(down);
}

export function neighbours(square) {
  const [x, y] = centre(square);
  const sides = board.hex ? 6 : 4;
  const angles = Array.from({ length: sides }, (_, side) => (side * 2 * Math.PI) / sides);
  return angles.map((angle) => squareAt([x + Math.cos(angle), y + Math.sin(angle)])).filter(onBoard);
}

// An edge is a pair of squares.
export const edgeName = (edge) => edge.map(nameOf).join("|");

export function middle(edge) {
  const [[x1, y1], [x2, y2]] = edge.map(centre);
  return [(x1 + x2) / 2, (y1 + y2) / 2];
}

export function edgeNear(point) {
  const square = ontoBoard(squareAt(point));
  const edges = neighbours(square).map((other) => [square, other].sort((a, b) => a[0] - b[0] || a[1] - b[1]));
  return closest(edges, (edge) => apart(middle(edge), point));
}

export function block([c1, r1], [c2, r2]) {
  const squares = [];
  for (let row = Math.min(r1, r2); row <= Math.max(r1, r2); row++) {
    for (let column = Math.min(c1, c2); column <= Math.max(c1, c2); column++) squares.push([column, row]);
  }
  return squares;
}

// Points close enough together that a fast stroke skips no square.
export function between(from, to) {
  const count = Math.ceil(apart(from, to) * 8) || 1;
  return Array.from({ length: count }, (_, n) => from.map((start, i) => start + ((to[i] - start) * (n + 1)) / count));
}

export const linePath = (points) => (points.length ? "M" + points.join(" ") : "");

export function squarePath(square) {
  if (!board.hex) return `M${square}h1v1h-1z`;
  const [x, y] = centre(square);
  return `M${x} ${y - RADIUS}l.5 ${RADIUS / 2}v${RADIUS}l-.5 ${RADIUS / 2}l-.5 ${-RADIUS / 2}v${-RADIUS}z`;
}

export function edgePath(edge) {
  const [[x1, y1], [x2, y2]] = edge.map(centre);
  const [x, y] = middle(edge);
  const half = (board.hex ? RADIUS : 1) / 2;
  const [across, down] = [(y1 - y2) * half, (x2 - x1) * half];
  return `M${x - across} ${y - down}L${x + across} ${y + down}`;
}
