// Decompresses a saved page's data, as Safari before 16.4 cannot. The format is RFC 1951's.
// This is a plain script, and no module: it runs before those are unpacked.

/** The `size` bytes that `packed` holds. */
globalThis.inflate = (packed, size) => {
  const [STORED, FIXED] = [0, 1]; // kinds of block; any other brings its own codes
  const END_OF_BLOCK = 256;
  const LONGEST_COPY = { symbol: 285, length: 258 };
  const ORDER_OF_LENGTHS = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

  const bytes = new Uint8Array(size);
  let [bitsRead, written] = [0, 0];

  function readBits(count) {
    let value = 0;
    for (let bit = 0; bit < count; bit++, bitsRead++)
      value |= ((packed[bitsRead >> 3] >> (bitsRead & 7)) & 1) << bit;
    return value;
  }

  /** A Huffman code, as the symbols of each length from 1 to 15. */
  function codeOf(lengths) {
    const symbols = [...lengths.keys()];
    return Array.from({ length: 15 }, (_, n) => symbols.filter((one) => lengths[one] === n + 1));
  }

  function readSymbol(code) {
    let place = 0;
    for (const symbols of code) {
      place = 2 * place + readBits(1);
      if (place < symbols.length) return symbols[place];
      place -= symbols.length;
    }
    throw new Error("This file is damaged.");
  }

  /** The number for a symbol. The ranges of symbols double after each `group` of them. */
  function readNumber(symbol, group) {
    const extraBits = Math.floor(symbol / group) - 1;
    if (extraBits < 1) return symbol;
    return ((group + (symbol % group)) << extraBits) + readBits(extraBits);
  }

  const repeated = (length, times) => Array(times).fill(length);

  function fixedCodes() {
    const literals = [repeated(8, 144), repeated(9, 112), repeated(7, 24), repeated(8, 8)];
    return [codeOf(literals.flat()), codeOf(repeated(5, 30))];
  }

  function readCodes() {
    const [literals, distances, ordered] = [readBits(5) + 257, readBits(5) + 1, readBits(4) + 4];
    const ofLengths = repeated(0, ORDER_OF_LENGTHS.length);
    for (const symbol of ORDER_OF_LENGTHS.slice(0, ordered)) ofLengths[symbol] = readBits(3);
    const [code, lengths] = [codeOf(ofLengths), []];
    while (lengths.length < literals + distances) {
      const symbol = readSymbol(code);
      if (symbol === 16) lengths.push(...repeated(lengths.at(-1), 3 + readBits(2)));
      else if (symbol === 17) lengths.push(...repeated(0, 3 + readBits(3)));
      else if (symbol === 18) lengths.push(...repeated(0, 11 + readBits(7)));
      else lengths.push(symbol);
    }
    return [codeOf(lengths.slice(0, literals)), codeOf(lengths.slice(literals))];
  }

  function readStoredBlock() {
    bitsRead = 8 * Math.ceil(bitsRead / 8);
    const [length] = [readBits(16), readBits(16)]; // the second is its complement
    for (let byte = 0; byte < length; byte++) bytes[written++] = readBits(8);
  }

  function readBlock([literals, distances]) {
    while (written <= size) {
      const symbol = readSymbol(literals);
      if (symbol === END_OF_BLOCK) return;
      if (symbol < END_OF_BLOCK) bytes[written++] = symbol;
      else copyEarlier(symbol, distances);
    }
  }

  function copyEarlier(symbol, distances) {
    const isLongest = symbol === LONGEST_COPY.symbol;
    const length = isLongest ? LONGEST_COPY.length : 3 + readNumber(symbol - END_OF_BLOCK - 1, 4);
    const distance = 1 + readNumber(readSymbol(distances), 2);
    for (const end = written + length; written < end; written++)
      bytes[written] = bytes[written - distance];
  }

  for (let isLast = false; !isLast && bitsRead < 8 * packed.length; ) {
    isLast = readBits(1) === 1;
    const kind = readBits(2);
    if (kind === STORED) readStoredBlock();
    else readBlock(kind === FIXED ? fixedCodes() : readCodes());
  }
  return bytes;
};
