// What people say when they are asked for a go-ahead, in English, Spanish and Portuguese. The text is in lower case,
// without accents and apostrophes, and each pattern is tried on one clause.

const any = (...sources: string[]) => `(?:${sources.join("|")})`;

/** Words that may open a clause and say nothing. */
const FILLER = any(
  "and|but|so|then|now|well|oh|ah|um+|uh+|hm+|ugh|whatever|actually|please|pls|just|kindly|also|anyway|hi|hello|thanks|thank you|in that case",
  "y|pero|pues|entonces|ahora|bueno|por favor|porfa|gracias|hola|e|mas|entao|agora|obrigad[oa]|ola|oi",
);

const YES = any(
  "y+e+s+|yeah|yea|yah|yep|yup|aye|affirmative",
  "(?:i (?:already )?said|thats a|its a|my answer is) yes",
  "si+m+|ss|sip|afirmativo|positivo|uhum|aham",
);

/** A yes when they stand alone, and not in "definitely too much". */
const EMPHATIC = any(
  "absolutely|definitely|certainly|of course|by all means|for sure|sure thing",
  "claro(?: que (?:yes|sim))?|por supuesto|desde luego|com certeza|sem duvida",
);

/** Assent that may also be mere acknowledgement, as in "OK, and what would it cost?". */
const MILD = any(
  "y|ya|s|k|m+ ?hm+|uh huh|im sold|please|por favor|i think so|(?:i think )?(?:thats|that is|that would be) (?:for the )?best|i guess so|might as well|(?:id|i would) (?:like|love|appreciate) (?:that|it)|all correct|im in|ok+|okay|okey|sure|fine|alright|all right|right|great|perfect|good|very well|excellent|awesome|cool|deal|why not|exactly|correct",
  "no (?:problem|worries|objections?|(?:changes|edits)(?: needed)?)|i can (?:make|do) (?:it|that)|not a problem|i dont mind|lgtm|(?:im|i am) (?:absolutely |very |quite )?(?:sure|certain|positive|ready)",
  "(?:(?:that|this|it|everything|all|the \\w+|\\d+(?: \\d\\d)?(?: ?[ap]m)?|\\w+day) )?(?:all )?(?:sounds?|looks?|seems?|is|are|thats|its|\\w+days|(?:thatd|itd|would|will) be) (?:all )?(?:good|great|perfect|wonderful|lovely|fantastic|helpful|fine|right|correct|ok|okay|acceptable|in order|like (?:a|the) (?:(?:good|great|best|safest|right) \\w+|plan))",
  "(?:(?:that|this|it|tomorrow|\\w+day) )?(?:will |would )?works?|all good|(?:im |i am )?(?:ok|okay|fine|good|happy) with (?:that|this|it|the \\w+(?: \\w+)?)",
  "vale|orale|de una|genial|(?:asi )?me sirve|me (?:viene|va|queda) (?:muy )?(?:bien|perfecto|genial)|(?:eso )?seria (?:genial|perfecto|ideal)|venga|bueno|listo|perfecto|correcto|exacto|va|sale|muy bien|(?:me parece|esta|todo|suena) (?:muy )?(?:bien|correcto|perfecto)|asi es|eso es|(?:no hay|sin|ningun) problemas?|estoy segur[oa]",
  "seria (?:otimo|perfeito|bom)|show|certo|certinho|perfeito|otimo|beleza|blz|combinado|fechado|fechou|exato|correto|ta|isso(?: mesmo| ai)?|serve|(?:\\w+ |por mim )?(?:ta|esta) otimo|(?:por mim )?(?:ta|esta|tudo) (?:tudo )?(?:bom|bem|certo|otimo|ok|correto)(?: assim)?|sem problemas?|nao tem problema|tenho certeza|quero|desejo",
);

const COURTESY = any(
  "please|thanks?(?: you)?(?: so much| very much| a lot)?(?: for .*)?|thx|cheers|then|now|(?:to|with|for|by) me|perfectly",
  "por favor|(?:muchas )?gracias(?: por .*)?|entonces|(?:muito )?obrigad[oa](?: p(?:or|el[oa]) .*)?|valeu|entao",
  "i (?:understand|see)|got it|understood|entiendo|entendido|entendi",
);

/** What may stand before a verb and leave it an order. */
const WISH = any(
  "(?:i think )?(?:you|we) (?:can|may|should)|lets|let us|feel free to|(?:id|i would) (?:still )?(?:like|love) (?:you )?to",
  "i (?:still |do )?(?:want|wish|need) (?:you )?to|(?:im|i am|were|we are) (?:ready|happy|good) to|ill|i will|do",
  "puedes?|pueden|podemos|vamos a|quiero(?: que)?|deseo|me gustaria|podem?|vamos|(?:eu )?quero(?: que)?|gostaria de",
);

/** After "go ahead and", these ask for something else than the action. */
const OTHER_ERRAND =
  "(?! (?:search|look|check)ing| to the next| (?:and|with|to|y|con|e|com) (?:check|look|tell|show|explain|search|find|list|keep|leav|transfer(?:ring)? me|revis|busc|dime|verifi|mostr|expli|dej|deix|mant))";

const PROCEED = any(
  "go (?:right )?ahead|proceed|continue|carry on|go for it|go on|go$|(?:move|go) forward|go through with",
  "sign me up|switch me(?: over)?$|do what(?:ever)? you (?:have|need) to|(?:do|try|submit|process|finali[sz]e|complete|send|ship|run) (?:it|that|this|so|both|them)(?! (?:by|past) )|(?:submit|finali[sz]e) the|make it (?:so|happen)|get (?:it|this|that) done|(?:make|apply) (?:the|that|this|those|these) (?:changes?|updates?|switch)",
  "adelante|proced[ae]r?|procedamos|continu[ae]r?|continuemos|(?:sig(?:a|ue|amos)|seguir) adelante|hazlo|hagal[oe]|hagamoslo|hacerlo|dale(?! un)",
  "prossiga|prosseguir|(?:siga|segue|seguir|va|vai|ir) em frente|siga|seguir|manda (?:ver|bala)|(?:faca|faz|fazer)(?: isso|$)|bora|mandar?$|la$",
);

const APPROVE = any(
  "(?:i|we) (?:hereby |do )?(?:confirm|agree(?! (?:that|its|it is|the)\\b)|approve|accept(?! that \\w)|authori[sz]e|consent|give (?:my |you )?(?:consent|permission))(?! (?:that )?(?:my|i am|im|the \\w+ is)\\b)",
  "confirmed|confirming (?:to|that i want)|approved|agreed|accepted|(?:confirm|approve|accept)(?: (?:it|that|this|both|(?:the )?(?:booking|order|change|cancellation)))?(?: please)?$",
  "you have my (?:approval|permission|confirmation|consent|go ahead|ok)|(?:youre|you are) authori[sz]ed|green light|good to go",
  "(?:lo |eu )?(?:confirmo|autorizo|acepto|apruebo|aceito|aprovo|concordo)|confirmad[oa]|aprobado|aprovado|autorizado|(?:estoy |estou )?de ac(?:ue|o)rdo",
  "confirm(?:ar?|e|alo|elo)$|pode(?: ser| sim)?$",
);

const CHOOSE =
  "(?:go with|take|choose|pick) (?:option|the \\w+ (?:one|option))|go with|(?<=ill |will )take (?:it|that)(?: one| slot| then)?$";

const HOLD = any(
  "wait(?! (?:for (?:the|your|my) (?:e ?mail|confirmation|refund)|times?))|hold (?:on(?! to)|off|up|it)|hang on|stop(?! asking)|abort|give me a (?:minute|moment|second|sec)|(?:ill|i will) pass|yeah right|pause|not (?:yet|now|today|so fast|right now|really|quite)|never ?mind|one (?:moment|second|sec|minute)",
  "forget (?:it|that|about it)|scratch that|on second thoughts?|just kidding|(?:maybe|perhaps)(?: later| not| so| tomorrow|$)|i take (?:it|that) back|(?:leave|keep) (?:it|them|things|everything)(?: as .*| alone| unchanged| for now|$)",
  "esper[ae]r?|esperate|un (?:momento|segundo)|(?:todavia|aun|ahora|mejor) no|no (?:ahora|todavia|aun)$|olvid[ae]lo|dej[ae]lo|quizas?|tal vez|pensandolo (?:bien|mejor)|detente",
  "perai|aguard[ae]|calma|pare|um (?:momento|minuto|segundo)|(?:ainda|agora|melhor) nao|nao (?:agora|ainda)$|esquece|deixa (?:pra la|para la|como esta|assim|quieto)|talvez|pensando (?:bem|melhor)",
);

const DOUBT = any(
  "(?:not (?:so |really |quite |entirely |totally )?(?:sure|certain|ready|convinced)|unsure|dont know|dont think)(?: yet| anymore| now| so| though|$| (?:about (?:it|this|that)|(?:if |whether |that )?i (?:want|should)|to (?:proceed|go|confirm)).*)$",
  "changed my mind(?: about (?:it|this|that))?$|second thoughts|(?:im|i am)(?: still| a bit)? (?:hesitant|undecided|torn|on the fence)|need (?:some|more) time$|(?:let me|(?:need|want|have|like) (?:some |more )?(?:time )?to) (?:think|sleep on|reconsider|(?:check|talk|speak) (?:with|to) my|ask my|double check)|rather not|get back to you|run (?:it|this|that) (?:by|past)",
  "before (?:you|we|i) (?:do|go|proceed|confirm|continue|agree|decide|finali[sz]e)|before (?:that|proceeding|confirming|doing)|(?:havent|have not|didnt|did not|never) (?:decided|agreed?|confirm(?:ed)?|said|say)",
  "no estoy (?:tan |muy )?segur[oa]|no (?:lo )?se$|cambie de (?:opinion|idea)$|(?:dej[ae]me|tengo que|necesito|voy a|lo voy a|quiero) (?:pensar|consultar)\\w*|prefiero (?:no|esperar)|lo (?:hablo|consulto|pienso)|antes de (?:proceder|continuar|confirmar|hacer\\w*|seguir|eso|que)",
  "nao tenho (?:tanta )?certeza|nao sei$|mudei de ideia$|desist[io]|(?:deixa eu|deixe me|me deixa|preciso|vou|quero) (?:pensar|consultar)|prefiro (?:nao|esperar)|antes (?:de (?:prosseguir|fazer)|disso)",
);

const NO = any(
  "no+|nope|nah|negative|nao|nunca|jamas|never|(?:i )?(?:dont|do not)|not (?:that|this) one(?: though)?|(?:later|tomorrow|manana|amanha|luego|depois)|no to (?:that|this|the \\w+)|i (?:decline|refuse|disagree)|yes and no|si y no|sim e nao",
  "(?:absolutely|definitely|certainly|of course|probably|i guess) not|no way|(?:claro|por supuesto|desde luego|creo|acho) que (?:no|nao)|com certeza nao|de (?:ninguna manera|jeito nenhum)|ni hablar",
  "(?:thats|that is|this is|its) (?:not (?:right|correct|ok|okay|it|what i \\w+.*)|wrong|incorrect)",
);

/** The user has other plans, which a yes of mere politeness may come before. */
const OTHER_PLANS = any(
  "(?:ill|i will|i can) (?:\\w+ ){1,6}myself|(?:ill|i will) (?:just )?(?:keep|stay|stick) (?:on |with )?(?:what i|(?:my|the) (?:current|existing|old))",
  "(?:me quedo|fico) co[mn] (?:el|la|o|a) (?:\\w+ )?ac?tual",
);

const TOO_DEAR = "too (?:much|expensive|pricey|high)|can(?:t|not) afford|(?:muy|demasiado|muito) car[oa]";

/** Words that show that what follows a polite opening is not all for it. */
const RESERVATION = any(
  "no|not|(?:do|ca|wo|is|does|did)nt|cannot|never|though|although|except|only|maybe|let me(?! know)|my (?:\\w+ ){1,2}is|keep|stay|another|other|cheaper|human|later|next (?:week|month|year)|call (?:you )?back|change|make it|in theory|for now|por ahora|por enquanto",
  "nao|aunque|embora|salvo|solo|otr[oa]|outr[oa]|barat[oa]|luego|despues|depois|cambia|mud[ae]",
);

const DO_NOT = any(
  "(?:dont|do not|cant|cannot|wont|will not|no longer|not to|shouldnt|rather not)(?: (?:want|wish|need)(?: you)? to)?",
  // Only where a clause opens, since English has "there is no return fee".
  "(?<=^|(?:pero|mas|y|e|favor|que|yo|eu|ya|mejor) )(?:no|nao)(?: (?:quiero|quero|puedo|posso|pode)(?: mais| que)?)?(?: (?:lo|la|o|a))?",
);

/** Conditions that are only manners, or that the user takes for met. */
const MERE_MANNERS = any(
  "(?:at all )?possible|needed|necessary|you (?:can|could|would|dont mind|need|have)|(?:thats|that is|its|it is) (?:ok|okay|alright|all right|possible|the (?:case|only|best)|what it takes|all)",
  "(?:everything|all) (?:is|looks) (?:in order|good|fine|correct|ok|okay|set)",
  "(?:theres|there is|there are) (?:\\w+ly )?no (?:other |better )?(?:way|options?|choice|alternatives?|exceptions?)",
  "(?:theres|there is) (?:\\w+ly )?nothing (?:else|more|you)|(?:thats|that is|its|it is) (?:\\w+ly )?not possible",
  "no (?:hay|queda) (?:otra|mas remedio)|nao (?:tem|ha) (?:outro )?jeito",
  "(?:es|fuera) (?:posible|necesario)|puedes?|(?:for )?(?:possivel|preciso|necessario)|puder",
);

const CONDITION = any(
  `(?<!(?:know|see|check|ask|confirm|me|even|wonder|wondering|as|sure) )if(?! ${MERE_MANNERS}\\b)`,
  "(?:as|so) long as|provided|providing|assuming|unless(?! you need)|on (?:the |one )?condition|only (?:when|after|once)|not (?:until|before)",
  "(?:once|after|when) (?:i|ive|we|my \\w+) (?!\\w+ed\\b)\\w+|[cq]uando (?:yo|eu|mi|meu|minha|te)",
  `(?<!(?:saber|ver|dime|digame|que) )si(?! ${MERE_MANNERS}\\b)(?= \\w)|siempre (?:que|y cuando)|con tal de|a menos que|a condicion|solo (?:cuando|despues)`,
  `(?<!(?:saber|ver|diga) )(?:se|caso)(?! ${MERE_MANNERS}\\b) (?:nao|for|forem|houver|tiver|o|a|eu|isso|voce|der|nao)|desde que|contanto que|a nao ser que|(?:so|somente|apenas) (?:se|quando|depois)`,
);

/** The lists above overlap, so repeating them without a bound would take exponential time on "please please…". */
const FEW = "{0,4}";
const OPENING = `^(?:(?:${FILLER}|${MILD}|${YES}|${EMPHATIC}) )${FEW}`;
const ORDER_OPENING = `${OPENING}(?:${WISH} (?:${FILLER} )${FEW})?`;

function compile() {
  return {
    /** Whole clauses. */
    mild: new RegExp(
      `^(?:${FILLER} )${FEW}(?:${MILD}|i do|i am|i would|it does|it is|you do|you (?:can|may))(?: (?:${MILD}|${COURTESY}))${FEW}$`,
    ),
    /** Mild assent that is an answer all the same. */
    favourable:
      /^(?:(?:im |i am )?sure|fine by me|no problem|perfec?i?to?)\b|\b(?:(?:sounds|looks|be|thats|that is|seria) (?:good|great|perfect|fine|genial|otimo)|(?:okay|ok|fine|happy) with|works|correct[oa]?|correto|me parece|esta bien|me sirve|tudo (?:certo|bem))\b/,
    /** A reason for going ahead, which makes an answer of a plain "OK". */
    eager:
      /\b(?:(?:need|want) (?:it|this|that)|what i (?:need|want)(?:ed)?|lo necesito|preciso disso|que eu (?:queria|quero|preciso))\b/,
    idle: new RegExp(`^(?:${FILLER}|${COURTESY})(?: (?:${FILLER}|${COURTESY}))${FEW}$`),
    no: new RegExp(`${OPENING}(?:sorry )?${NO}(?: (?:no|nao|sorry|dont|stop|${COURTESY}))${FEW}$`),
    /** Openings of clauses. */
    yes: new RegExp(
      `${OPENING}${YES}\\b(?! (?:or|o|ou) )|^(?:eu )?\\w+ sim$|${OPENING}${EMPHATIC}(?: ${COURTESY})${FEW}$`,
    ),
    go: new RegExp(
      `${ORDER_OPENING}(?:${PROCEED}\\b${OTHER_ERRAND}|${APPROVE}\\b|${CHOOSE}\\b)|\\b(?:please do|do please)$`,
    ),
    hold: new RegExp(
      `${OPENING}(?:(?:no|nao|sorry) )?(?:(?:lets|(?:can|could) (?:you|we)|ill|i will|id rather|mejor|melhor) )?${HOLD}\\b`,
    ),
    wish: new RegExp(`^(?:please|por favor|${WISH}) \\w|^(?:id|i would) prefer (?:that|this|it)\\b`),
    /** Captures the verb of what may be an order. */
    order: new RegExp(`${ORDER_OPENING}(\\w+)`),
    /** Anywhere in a clause. */
    hollow: /\b(?:nothing|nada|no|nao|tomorrow|later|next week|manana|mas tarde|amanha|mais tarde|depois)$/,
    otherPlans: new RegExp(`\\b${OTHER_PLANS}\\b`),
    tooDear: new RegExp(`(?<!not )\\b(?:${TOO_DEAR})\\b`),
    reservation: new RegExp(`\\b${RESERVATION}\\b`),
    doubt: new RegExp(`\\b${DOUBT}\\b`),
    condition: new RegExp(`\\b${CONDITION}\\b`),
    forbidsGoing: new RegExp(
      `\\b${DO_NOT} (?:${PROCEED}|confirm|agree|approve|accept|authori[sz]e|do anything|(?:hag|proced|sig)as?|confirmo|autorizo|ac(?:ep|ei)to|concordo|est(?:oy|ou) de \\w+)\\b(.*)`,
    ),
    /** Captures the verb and what follows it. */
    forbids: new RegExp(`\\b${DO_NOT} (\\w+)(.*)`),
  };
}

let compiled: ReturnType<typeof compile> | undefined;

export function phrases(): ReturnType<typeof compile> {
  compiled ??= compile();
  return compiled;
}
