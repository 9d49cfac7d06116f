import { foldAccents } from "../text/fold.js";
import { endOfMatch } from "../text/regexp.js";

// Whether a message only thanks or takes leave, in English, Spanish or Portuguese. Every part of it must be known
// courtesy, so that a request, however it is worded, is never taken for a goodbye.

const TURNS_TO_MORE =
  "but|however|please|pls|now|also|then|next|still|can|could|would|need|want|i|pero|por favor|ahora|tambien|necesito|quiero|mas|porem|agora|preciso|quero";
/** People leave out the question mark. "How" asks nothing in "thanks for explaining how it works". */
const STARTS_A_QUESTION =
  "what|when|where|why|which|who|how (?:much|many|long|do|does|is)|(?:do|does|did|is|are|will) (?:you|it|there|they)|[cq]uant[oa]s?|[cq]uando|d?onde|[cq]ual";
/** Thanks for what is yet to be done are a request. */
const HURRIES = "asap|urgently|as soon as|in advance|de antemano|urgente|urgentemente|desde ja";
const NEW_MATTER = `${TURNS_TO_MORE}|${STARTS_A_QUESTION}|${HURRIES}`;
/** Gerunds, infinitives and small words: before an object, any other word is a verb that gives an order. */
const NO_ORDER = String.raw`\w+(?:ing|ar|er|ir)|for|with|on|of|about|to|in|at|all|out|up|through|and|once|as|por|con|com|de|en|em|toda?o?|y|e`;
const ORDER = String.raw`(?!(?:${NO_ORDER}|how) )\w+ (?:my|me|it|the|this|that|mi|el|la|meu|minha|o|a)`;
const SECOND_ORDER = String.raw`and (?!(?:${NO_ORDER}|the|your|have|help|assistance|support|patience|time|follow)\b)\w+ \w+`;
/** "Thanks for your help" is whole. A next word that does not hang on it starts a sentence that lacks its comma. */
const THANKED_FOR =
  "(?:the|your|all|la|tu|su|a|pela|sua) (?:help|assistance|support|info|information|patience|ayuda|informacion|atencion|ajuda|informacao|atencao)";
const HANGS_ON = String.raw`\w+(?:ing|ed|ad[oa])|for|with|on|about|to|in|and|as|so|you|youve|today|again|anyway|though|here|this|thus|throughout|por|para|con|com|de|en|em|n[oa]|sobre|que|y|e|hoy|hoje`;
const RUN_ON = String.raw`(?<=\b${THANKED_FOR} )(?!(?:${HANGS_ON})\b)\w+`;
/** What may follow "thanks for" or "I'll wait": the rest of the clause, up to a word that could start a request. */
const REST = String.raw`(?: (?!(?:${NEW_MATTER}|${ORDER}|${SECOND_ORDER}|${RUN_ON})\b)\w+)*`;
const VERY =
  "(?: (?:so|very|a|really|again|once|much|lot|bunch|million|kindly|anyway|anyways|though|then|too|all|both|ton|heaps|indeed))*";

/** Each way to thank, and the words that lead on from it to what the thanks are for. */
const WAYS_TO_THANK: [thanks: string, leadsOn: string][] = [
  [`(?:many |big )?(?:thanks|thank you|thank u|thankyou|thx|tks|ty|tysm|cheers)${VERY}`, "for"],
  ["(?:i )?(?:(?:really|truly|do|greatly|much) )*appreciated?", "it|that|this|you|your|the|all|everything"],
  ["(?:muchas |mil |muchisimas )?gracias(?: de nuevo| igualmente)?", "por"],
  ["(?:(?:te|se|le) (?:lo )?agradezco|muy amable)(?: mucho)?", "la|su|tu|por(?! favor)"],
  [
    "(?:muito )?(?:obrigad(?:[oa]|ao)|brigad[oa]|valeu|vlw|grat[oa]|agradeco)(?: mesmo| demais)?",
    "por(?! favor)|pel[oa]s?|a",
  ],
];
const THANKS = [
  // `REST` is slow to compile, so it stands once.
  `(?:${WAYS_TO_THANK.map(([thanks, leadsOn]) => `${thanks} (?:${leadsOn})`).join("|")})${REST}`,
  ...WAYS_TO_THANK.map(([thanks]) => thanks),
  "you(?:ve| have) been (?:a |so |very |really |most |such a )*(?:great|big|huge|helpful|kind|wonderful)(?: help)?",
];

const FOR_NOW = "(?: (?:for now|for today|today|right now|now|at the moment|at this time|then|from me|for me))?";
const LEAVE = [
  "(?:good ?)?bye(?: bye| now| for now)?|good night|take care|farewell|you too|same to you|(?:see you|see ya|talk)(?: later| soon)?",
  "(?:i )?(?:hope you )?(?:have|enjoy) (?:a|an|your|the) (?:\\w+ ){0,4}?(?:day|one|evening|night|weekend|week|afternoon)(?: too| ahead| as well| yourself)?",
  `(?:thats|that is|thatll be|that will be|that would be|that should be|that was|(?:i think )?(?:that|this) (?:covers|takes care of)) (?:all|it|everything)(?: i (?:need|needed|wanted)(?: to know| to do| help with)?)?${FOR_NOW}`,
  `(?:im|i am|were|we are) (?:all )?(?:set|good|done)${FOR_NOW}|all (?:set|good|done)${FOR_NOW}`,
  `(?:(?:theres|there is) )?(?:nothing (?:else|more|further)|no (?:more|other|further) (?:questions|help|assistance|actions?|changes))(?: (?:is )?needed| i need)?${FOR_NOW}`,
  `i (?:dont|do not) (?:need|have) (?:anything (?:else|more|further)|any (?:more|other|further) \\w+)${FOR_NOW}`,
  "adios|cuidate|cuidese|chao|chau|hasta (?:luego|pronto|manana|la proxima)|nos vemos|(?:un )?saludos?|que (?:tengas?|pases?) (?:un |una )?\\w+ (?:dia|tarde|noche)",
  "(?:eso )?(?:es|era|seria|fue) todo(?: lo que necesitaba)?(?: por (?:ahora|hoy))?|nada mas|no necesito nada mas",
  "tchau|adeus|ate (?:logo|mais|breve|amanha|a proxima)|(?:um )?abracos?|tenha (?:um|uma) \\w+ (?:dia|tarde|noite)",
  "(?:(?:e|era) (?:so )?|so )isso(?: mesmo)?(?: por (?:hoje|enquanto|agora))?|(?:isso )?e tudo|mais nada|nada mais",
];

/** Said with thanks, these are a remark. Said in reply to an offer, they accept it. */
const ASSENT = [
  "yes|yeah|yep|ok|okay|alright|all right|sure|great|perfect|awesome|excellent|wonderful|fantastic|cool|nice|good|fine|brilliant",
  "(?:(?:that|this|it|everything|all) )?(?:all )?(?:sounds|looks|is|thats) (?:all )?(?:good|great|perfect|fine|right|correct)(?: to me| now)?|that works(?: for me)?",
  "si|vale|perfecto|genial|excelente|de acuerdo|muy bien|listo|bueno|estupendo",
  "sim|perfeito|otimo|certo|beleza|legal|combinado|(?:ta|esta|tudo) (?:bom|bem|certo)",
];

const REMARKS = [
  "no|nope|oh|ah|well|and|so|got it|i see|i understand|understood|noted|will do|i will|no (?:problem|worries)|finally|done",
  "(?:you are|youre|you were) (?:so |very |really )?(?:the (?:best|most(?: \\w+){1,10})|great|amazing|awesome|a (?:lifesaver|star)|kind|helpful)",
  "that (?:clears (?:things|it|that) up|answers my questions?)",
  "(?:that )?makes sense|good to know|(?:thats|what) a relief|(?:that|this) (?:really )?helps(?: a lot)?|(?:(?:that|this) (?:is|was) |thats )?(?:very |really )?(?:helpful|clear)",
  "(?:thats|that is|this is) (?:exactly|just) what i (?:needed|wanted)",
  `(?:ill|i will) (?:definitely |be sure to |just )?(?:keep an eye|watch|look out|be on the lookout|(?:wait for|await)(?! you\\b| (?:your|the|an?) (?:answer|reply|response))|look forward|be in touch|reach out|get back to you|let you know|follow (?:the|those|your))${REST}(?:(?<= (?:if|once|as)) i \\w+${REST})?`,
  `(?:ill|i will) (?:check|gather|find|look|think|decide|call|come back|try)(?: (?!(?:${NEW_MATTER}|if|you)\\b)\\w+){0,12} (?:later|shortly|soon|tomorrow)`,
  "(?:that|this|it) (?:worked|works now|helped|(?:solved|fixed|did) it)|ya funciona|funciono|funcionou|deu certo|resolveu",
  // Alone, these are as likely to open a conversation.
  "buen dia|buenas (?:tardes|noches)|bom dia|boa (?:tarde|noite)",
  "(?:kind )?(?:sir|madam|maam)|mate|man|buddy|(?:my )?friend|team|guys|amig[oa]|senor|senora|cara",
  "entendido|entiendo|igualmente|y|ya|nao|entendi|entao|e",
];

const MOST_CHARACTERS = 600;
/** A harness's own sign, such as `###STOP###`, `[END]` or `<eos>`. It is no word of the user's. */
export const MARKER = /#{2,}[\w -]{1,30}#{2,}|<\|?\/?[\w-]{2,30}\|?>|\[{1,2}[A-Z][A-Z_ -]{1,30}\]{1,2}/g;
/** Other signs, such as `[IMAGE]`, may stand for something that the user sent. */
const ENDING_MARKER = /^#|stop|end|eo[st]|done|exit|quit|bye|terminat|finish/i;
const THUMBS_UP = /^\s*(?:[👍🙏]\p{Emoji_Modifier}?\s*)+$/u;
const CLAUSE_END = /[!;:,…—–\n]+|\.(?!\w)| - /;
const ASKS = /\?|\b(?:confirm[ae]?|yes|proceed|sim)\b/i;
const OFFERS =
  /\b(?:(?:like|want) me to|I can\b[^.!?\n]* if you(?:['’]d)? (?:like|want|wish)|si (?:quiere|desea)s? que|se (?:quiser|desejar) que)\b/i;
const ANYTHING_ELSE =
  /(?<![^.!?\n])[^.!?\n]*\b(?:anything else|any other|anything more|algo mas|algo mais|mais alguma?)\b[^.!?\n]*\?/gi;
/** A name could be the very thing that the agent asked for. */
const ASKS_FOR_DETAILS = /\b(?:provide|choose|pick|select|tell me|which|(?:your|full) name|nombre|nome)\b/i;
/** The agent says that it is about to do something. */
const PROMISES =
  /\b(?:(?:one|just a|give me a|wait a) (?:moment|minute|second|sec)|hold on|hang on|bear with me|please (?:wait|hold)$|(?:let me|i['’]?ll|i will|i['’]?m|i am)(?: now| just| quickly| going to)* (?:check|look(?!\w* forward)|search|verify|find|see|fetch|pull|proceed|go ahead)(?:ing)?|un momento|um (?:momento|instante|minuto)|(?:dejame|dejeme|permitame|voy a|vou|deixa eu) (?:revisar|verificar|consultar|buscar|checar|ver))\b/i;
/** Whatever the verb: "I'll refund it now", "Processing it now", "Please hold while…", "…before I book?". */
const ACTS_AT_ONCE =
  /\b(?:let me|i['’]?ll|i will|i['’]?m going to) (?!know|be\b|leave|let you|close|end\b|say)(?:now\b|.*\b(?:(?<!for )now|right away)(?: for you)?$)|^(?:i['’]?m |i am )?(?!\w*thing)\w+ing (?:it|that|this|them|your|the)\b(?!.*\b(?:is|are|will)\b).*\bnow$|\b(?:hold|wait) while i\b|\b(?:would|do|shall|should|want)\b.* before i (?!go$|let you|close|end\b)\w+/i;
/** What hangs on a condition, or is left to a later day or to someone else, is not owed in this conversation. */
const DEFERS =
  /\b(?:if (?:you|it (?:does|is)n)|once|when you|and (?:i['’]?ll|i will) look|(?:transfer|connect)\w* (?:you|your call|the call|this)|transferred|e-?mail you|call you|tomorrow|later|days?|hours?|manana|amanha)\b|^\s*(?:if|si|se)\b/i;
/** "Thanks for your patience" after a promise leaves it open. */
const SAYS_NOTHING = /^\W*(?:(?:thank|gracias|obrigad)[^,]*)?$/i;
/** One or two words in capitals, in the place where people name whom they thank, or sign. */
const NAME =
  /(?:,\s*|(?<=\b(?:[Tt]hanks|[Tt]hank you|much|again|[Bb]ye|[Cc]heers|[Gg]racias|[Oo]brigad[oa]|[Vv]aleu)) )((?:(?:Mrs?|Ms|Dr|Sra?)\.? )?[A-Z][a-z]+(?:[ -][A-Z][a-z]+)?)(?! *[\w'’-])/g;
const NO_NAME = new RegExp(
  String.raw`\b(?:${NEW_MATTER}|how|not?|it|cancel\w*|refund|return|exchange|change|book|send|continue|proceed|confirm\w*|go|wait\w*|help|urgent|human|manager|supervisor|wrong|\w+day|tomorrow)\b`,
  "i",
);

type Kind = "thanks" | "leave" | "assent" | "remark";
let phrases: [Kind, RegExp][] | undefined;

function phrasesByKind(): [Kind, RegExp][] {
  const opening = (sources: string[]) => new RegExp(`(?:${sources.join("|")})(?: |$)`, "y");
  phrases ??= [
    ["thanks", opening(THANKS)],
    ["leave", opening(LEAVE)],
    ["remark", opening(REMARKS)],
    ["assent", opening(ASSENT)],
  ];
  return phrases;
}

/** The kinds of the phrases that a clause is made of, or nothing if some of it is no courtesy. */
function kindsIn(clause: string): Kind[] | undefined {
  const words = clause
    .replace(/['’]/g, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
  const kinds: Kind[] = [];
  for (let at = 0; at < words.length; ) {
    let longest: { kind: Kind; end: number } | undefined;
    for (const [kind, pattern] of phrasesByKind()) {
      const end = endOfMatch(pattern, words, at);
      if (end > (longest?.end ?? at)) longest = { kind, end };
    }
    if (!longest) return undefined;
    kinds.push(longest.kind);
    at = longest.end;
  }
  return kinds;
}

/** The kinds of courtesy in a message, or nothing if it holds anything else. */
function courtesyIn(message: string): Set<Kind> | undefined {
  const kinds = new Set<Kind>();
  for (const clause of message.toLowerCase().split(CLAUSE_END)) {
    const found = kindsIn(clause);
    if (!found) return undefined;
    for (const kind of found) kinds.add(kind);
  }
  return kinds;
}

/** As `courtesyIn`, for "Thanks, Sarah!". */
function courtesyBesideName(message: string, ending: string): Set<Kind> | undefined {
  const nameless = message.replace(NAME, (found, name) => (NO_NAME.test(name) ? found : ","));
  if (nameless === message || awaitsConsent(ending) || ASKS_FOR_DETAILS.test(ending)) return undefined;
  return courtesyIn(nameless);
}

/** Whether the user only thanks or takes leave. `before` is what the agent had just said. */
export function isClosing(message: string, before = ""): boolean {
  if (message.length > MOST_CHARACTERS || /[?¿？❓❔]/.test(message)) return false;
  const unmarked = message.replace(MARKER, (marker) => (ENDING_MARKER.test(marker) ? "." : marker));
  const words = foldAccents(THUMBS_UP.test(unmarked) ? "ok thanks" : unmarked);
  const ending = foldAccents(before.slice(-MOST_CHARACTERS / 2));
  const kinds = courtesyIn(words) ?? courtesyBesideName(words, ending);
  if (!kinds) return false;
  // "OK, thanks" after "Shall I cancel it?" waits for the cancellation, and "Thanks" after "One moment" for the outcome.
  if (kinds.has("assent") && awaitsConsent(ending)) return false;
  return kinds.has("leave") || (kinds.has("thanks") && !endsOnPromise(ending));
}

function awaitsConsent(ending: string): boolean {
  const rest = ending.replace(ANYTHING_ELSE, "");
  return ASKS.test(rest) || OFFERS.test(rest);
}

/** "Let me check. It shipped today." has kept its promise. */
function endsOnPromise(ending: string): boolean {
  const sentences = ending.split(/[.!?:…\n]+/).filter((sentence) => !SAYS_NOTHING.test(sentence));
  const last = sentences.at(-1)?.trim() ?? "";
  if (!PROMISES.test(last) && !ACTS_AT_ONCE.test(last)) return false;
  return !sentences.slice(-2).some((sentence) => DEFERS.test(sentence));
}
