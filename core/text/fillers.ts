/** Words that carry no fact, without accents. The first line of each language tells it from the other two. */
const FILLERS = {
  english: [
    "the of and is are to for with that you it by be has have was were this from or at can your its their which not " +
      "on may some how does had been all any they there when than only about after",
    "but without being did these those them she his her him our who whom whose what where while " +
      "why also then here such could might will would shall should must into onto over under " +
      "before between during through both each either more most many much other another very " +
      "just too out however additionally furthermore moreover therefore thus example instance including include includes " +
      "like well yes sure please according based passage passages source sources document documents states stated " +
      "mentions mentioned says said notes noted suggests explains see",
  ],
  spanish: [
    "el los las del es y una con al su sus en puede puedes fue lo",
    "que por para como pero sin sobre entre este esta estos estas ese esa eso son ser han hay tiene tienen tienes mas " +
      "muy tambien ademas cuando donde desde hasta cada todo todos tus segun fuente fuentes pasaje documento indica menciona",
  ],
  portuguese: [
    "os da dos das em um uma com ao seu sua nao voce pode foi sao na",
    "pelo pela nos nas sem esse essa isso isto tem mais muito tambem alem quando onde ate seus suas segundo acordo " +
      "conforme fonte fontes trecho passagem",
  ],
};

export type Language = keyof typeof FILLERS;

let fillers: Map<string, Language | undefined> | undefined;

/** Each filler, with the language that it shows if it shows one. */
export function fillerTable(): Map<string, Language | undefined> {
  fillers ??= new Map(
    Object.entries(FILLERS).flatMap(([language, lines]) =>
      lines.flatMap((line, at) => line.split(" ").map((word) => [word, at === 0 ? (language as Language) : undefined])),
    ),
  );
  return fillers;
}
