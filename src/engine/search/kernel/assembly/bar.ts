// The least sum of outcomes that the goal admits at each size, as straight pieces that are fitted when first needed.
import { fitBar } from './host';
import { barVersion, definedRows, highest, Piece, pieceAt, piecesPerLength, pivot } from './plan';

function fit(piece: Piece, length: i32, from: i32, to: i32): void {
  fitBar(length, from, min(to, definedRows), changetype<usize>(piece));
  piece.version = barVersion;
}

export function admits(defined: i32, sum: f64, length: i32): bool {
  const shift = max(0, 29 - clz(defined));
  const leadingBits = defined >> shift;
  const piece = pieceAt(length, 4 * shift + leadingBits);
  if (piece.version !== barVersion) fit(piece, length, leadingBits << shift, ((leadingBits + 1) << shift) - 1);
  return sum >= piece.slope * defined + piece.intercept;
}

export function admitsEveryRow(sum: f64, length: i32): bool {
  const piece = pieceAt(length, piecesPerLength - 1);
  if (piece.version !== barVersion) fit(piece, length, definedRows, definedRows);
  return sum >= piece.slope * definedRows + piece.intercept;
}

/**
 * Whether some part of a set of rows could be admitted, given only `excess`, the sum of its outcomes' heights above
 * the pivot. Any n of its rows add up to at most `n * pivot + excess` and at most `n * highest`; as the refused points
 * are convex, the corners of that shape decide. For a yes/no outcome this is "all its ones, padded to the least size".
 */
export function mayHoldWinner(excess: f64, least: i32, length: i32): bool {
  let rows = least;
  let sum = least * pivot + excess;
  if (sum > least * highest && highest > pivot) {
    rows = min(definedRows, <i32>ceil(excess / (highest - pivot)));
    sum = rows * highest;
  }
  return admits(rows, sum, length) || admitsEveryRow(definedRows * pivot + excess, length);
}
