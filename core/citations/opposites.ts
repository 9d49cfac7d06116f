/** Pairs of opposite meanings, each with its words in English, Spanish and Portuguese, and without accents. */
const PAIRS = [
  [
    "increase increases increased rise rises rose risen grow grows grew grown climbed aumenta aumento aumentaron aumentou aumentaram subio subieron subiu subiram crecio cresceu",
    "decrease decreases decreased fall falls fell fallen declined dropped shrank reduces reduced disminuye disminuyo diminui diminuiu bajo bajaron cayo cayeron caiu cairam",
  ],
  ["higher greater larger mayor mayores maior maiores", "lower smaller menor menores"],
  ["more mais", "less fewer menos"],
  ["above", "below"],
  ["maximum maximo maxima", "minimum minimo minima"],
  ["before antes", "after despues depois"],
  [
    "include includes included cover covers covered incluye cubre inclui cobre",
    "exclude excludes excluded excluye exclui",
  ],
  [
    "allow allows allowed permits permitted permite permitido permitida",
    "prohibits prohibited forbids forbidden banned prohibe prohibido prohibida proibe proibido proibida",
  ],
  ["required mandatory compulsory obligatorio obligatoria obrigatorio obrigatoria", "optional opcional"],
  ["enabled activado ativado", "disabled desactivado desativado"],
  ["approved accepted aprobado aprobada aprovado aprovada", "rejected denied rechazado rechazada rejeitado rejeitada"],
];

/** A word that has an opposite. The words of both sides have the same `pair`, which is no word's stem. */
export interface Pole {
  readonly pair: string;
  readonly side: number;
}

let poles: Map<string, Pole> | undefined;

export function poleOf(plainWord: string): Pole | undefined {
  poles ??= new Map(
    PAIRS.flatMap((sides, at) =>
      sides.flatMap((words, side) => words.split(" ").map((word) => [word, { pair: `±${at}`, side }] as const)),
    ),
  );
  return poles.get(plainWord);
}
