/** ISO/IEC 7812-1, annex B. */
export function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let at = 0; at < digits.length; at++) {
    const digit = digits.charCodeAt(digits.length - 1 - at) - 48;
    sum += at % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0);
  }
  return sum % 10 === 0;
}

function weightedSum(digits: string, weights: readonly number[]): number {
  return weights.reduce((sum, weight, at) => sum + weight * Number(digits[at]), 0);
}

/** The sum of the first `length` digits with weights that fall to 2, as most modulo-11 schemes use. */
function fallingSum(digits: string, length: number): number {
  return weightedSum(
    digits,
    Array.from({ length }, (_, at) => length + 1 - at),
  );
}

export function isEan13(digits: string): boolean {
  return digits.length === 13 && weightedSum(digits, [1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1]) % 10 === 0;
}

export function isNhsNumber(digits: string): boolean {
  return (fallingSum(digits, 9) + Number(digits[9])) % 11 === 0;
}

/** Brazil's CPF ends in two modulo-11 check digits. */
export function isCpf(digits: string): boolean {
  return [9, 10].every((length) => ((fallingSum(digits, length) * 10) % 11) % 10 === Number(digits[length]));
}

/** Spain's DNI, and its NIE, whose leading X, Y or Z counts as 0, 1 or 2. */
export function isDni(code: string): boolean {
  const digits = code.replace(/^[XYZ]/, (letter) => String("XYZ".indexOf(letter))).replace(/\D/g, "");
  return "TRWAGMYFPDXBNJZSQVHLCKE"[Number(digits) % 23] === code.at(-1);
}
