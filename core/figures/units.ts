/** A unit of measure. */
export interface Measure {
  readonly dimension: string;
  /** Its first spelling. */
  readonly name: string;
  /** What one of it is in the dimension's base unit. A gigabyte and a month have two sizes in common use. */
  readonly sizes: readonly number[];
  /** Where the base unit's zero lies on its scale. */
  readonly zero: number;
}

const DAY = 86_400;
const GALLON = 3.785411784;

/** The one table of units. Spellings are in lower case, and a plural in `s` or `es` is understood. */
const UNITS: Record<string, [spellings: string, ...sizes: number[]][]> = {
  length: [
    ["mm millimeter millimetre milímetro", 0.001],
    ["cm centimeter centimetre centímetro", 0.01],
    ["m meter metre metro", 1],
    ["km kilometer kilometre kilómetro quilômetro", 1000],
    ["inch pulgada polegada", 0.0254],
    ["ft foot feet", 0.3048],
    ["yd yard", 0.9144],
    ["mi mile milla milha", 1609.344],
  ],
  area: [
    ["m² m2 sqm", 1],
    ["km² km2", 1e6],
    ["ft² sqft", 0.09290304],
    ["acre", 4046.8564224],
    ["hectare hectárea", 1e4],
  ],
  mass: [
    ["mcg µg μg ug microgram", 1e-6],
    ["mg milligram miligramo miligrama", 0.001],
    ["g gram gramo grama", 1],
    ["kg kilo kilogram kilogramo quilo quilograma", 1000],
    ["tonne ton tonelada", 1e6, 907_184.74],
    ["oz ounce onza", 28.349523125],
    ["lb pound libra", 453.59237],
  ],
  volume: [
    ["ml milliliter millilitre mililitro", 0.001],
    ["l liter litre litro", 1],
    ["gal gallon", GALLON, 4.54609],
    ["quart", GALLON / 4],
    ["tbsp tablespoon", GALLON / 256, 0.015],
    ["tsp teaspoon", GALLON / 768, 0.005],
  ],
  time: [
    ["ms millisecond milli milisegundo", 0.001],
    ["second sec s segundo", 1],
    ["minute min minuto", 60],
    ["hour hr h hora", 3600],
    ["day día dia night noche noite", DAY],
    ["week semana", 7 * DAY],
    ["month mes mês", (365 / 12) * DAY, 30 * DAY],
    ["year yr año ano", 365 * DAY],
  ],
  speed: [
    ["m/s", 1],
    ["km/h kmh kph kmph", 1 / 3.6],
    ["mph", 0.44704],
    ["knot", 0.514444],
  ],
  data: [
    ["byte", 1],
    ["kb kilobyte", 1e3, 2 ** 10],
    ["mb megabyte", 1e6, 2 ** 20],
    ["gb gigabyte", 1e9, 2 ** 30],
    ["tb terabyte", 1e12, 2 ** 40],
    ["kib", 2 ** 10],
    ["mib", 2 ** 20],
    ["gib", 2 ** 30],
    ["tib", 2 ** 40],
  ],
  bandwidth: [
    ["kbps", 1e3],
    ["mbps", 1e6],
    ["gbps", 1e9],
  ],
  energy: [
    ["kj kilojoule", 1000],
    ["kcal calorie caloría caloria", 4184],
    ["wh", 3600],
    ["kwh", 3.6e6],
    ["mwh", 3.6e9],
  ],
  power: [
    ["w watt", 1],
    ["kw kilowatt", 1e3],
    ["mw megawatt", 1e6],
    ["hp horsepower", 745.7],
  ],
  pressure: [
    ["hpa mbar", 100],
    ["kpa", 1000],
    ["bar", 1e5],
    ["psi", 6894.757],
    ["mmhg", 133.322],
  ],
  frequency: [
    ["hz", 1],
    ["khz", 1e3],
    ["mhz", 1e6],
    ["ghz", 1e9],
  ],
  voltage: [["v volt", 1]],
  charge: [["mah", 1]],
  temperature: [
    ["°c celsius c", 1],
    ["°f fahrenheit f", 5 / 9],
    ["degree grado grau", 1],
  ],
};

let spellings: Map<string, Measure> | undefined;

function table(): Map<string, Measure> {
  spellings ??= new Map(
    Object.entries(UNITS).flatMap(([dimension, units]) =>
      units.flatMap(([written, ...sizes]) => {
        const words = written.split(" ");
        const measure = { dimension, name: words[0] ?? "", sizes, zero: words[0] === "°f" ? 32 : 0 };
        return words.map((word) => [word, measure] as const);
      }),
    ),
  );
  return spellings;
}

/** The unit that a word in lower case spells. */
export function measureOf(word: string): Measure | undefined {
  const known = table();
  if (known.has(word) || word.length < 3 || !word.endsWith("s")) return known.get(word);
  return (
    known.get(word.slice(0, -1)) ?? (word.length > 4 && word.endsWith("es") ? known.get(word.slice(0, -2)) : undefined)
  );
}

const UNIT =
  /([ \u00a0\u202f-]?)(?:business |working |calendar |degrees? (?=[CF])|[°º] ?|(sq(?:uare|\.)? ))?([a-zA-Zµμà-ÿ]{1,12}(?:\/[hs]\b|[²2](?!\d))?)( (?:per|an) hour| por hora)?/y;
/** A lone letter is a unit only in this case: `5G` is a network, and `5M` a million. */
const LETTERS = "gmlLhsWVCF";

/** The unit that is written at `offset`, right after a number, and where it ends. */
export function measureAt(text: string, offset: number): { measure: Measure; end: number } | undefined {
  UNIT.lastIndex = offset;
  const match = UNIT.exec(text);
  const word = match?.[3];
  if (!match || !word || (word.length === 1 && !LETTERS.includes(word))) return undefined;
  const measure = measureOf(word.toLowerCase());
  // The `s` of "in your 20s" is no unit.
  if (!measure || (match[0] === "s" && text[offset - 1] === "0")) return undefined;
  const hourly = match[4] && { km: "kph", mi: "mph" }[measure.name];
  const meant = match[2] ? measureOf(`${measure.name}²`) : hourly ? measureOf(hourly) : measure;
  return meant && { measure: meant, end: offset + match[0].length };
}

/** Every unit of the same dimension, itself included. */
export function unitsLike({ dimension }: Measure): Measure[] {
  return (UNITS[dimension] ?? []).flatMap(([written]) => measureOf(written.split(" ", 1)[0] ?? "") ?? []);
}

/** A value in another unit: one result for each size that the two units may have. */
export function converted(value: number, from: Measure, to: Measure): number[] {
  if (from === to) return [value];
  if (from.dimension !== to.dimension) return [];
  // Degrees with no scale are on whichever the other is.
  if (from.name === "degree" || to.name === "degree") return [value];
  return from.sizes.flatMap((own) => to.sizes.map((other) => ((value - from.zero) * own) / other + to.zero));
}
