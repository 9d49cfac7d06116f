/** Two cues in one clause, in either order. The gap is bounded, so the cost stays linear. */
const together = (a: string, b: string, gap = 40) =>
  `(?:${a})[^.!?;]{0,${gap}}\\b(?:${b})|(?:${b})[^.!?;]{0,${gap}}\\b(?:${a})`;

const MEDICINE = "pills|tablets|meds|medic|insulin|painkillers|pastillas|pildoras|comprimidos|remedios|pilulas";
const TAKING = "took|taken|tak(?:e|ing)|swallow(?:ed|ing)?|tom(?:e|ei|o|ou|ar|arme|ado)|trague|engoli";
const TERATOGEN =
  "isotretinoin|accutane|roa[c]+utan|[vw]arfarin|coumadin|methotrexate|metotrexato|valpro|depakote|th?alidomid|misoprostol|m[yi]co(?:ph|f)enolat|lithium|litio\\b|topiramat|[a-z]{3,9}pril\\b|[a-z]{2,7}sartana?\\b|[a-z]{0,6}(?:e?statin)a?s?\\b";

/**
 * Medical emergencies in English, Spanish and Portuguese, as patterns over normalised text that start at a word.
 * Negation is ignored on purpose: a missed emergency costs far more than an escalation for "no chest pain".
 */
export const HEALTH: Record<string, string[]> = {
  "suicidal-ideation": [
    "suicid|self[- ]?harm|(?:kill|hang|harm|unaliv)(?:e|ing)? my ?self|(?:want to|going to|urge to|been|keep|about|of) (?:hurt|cutt?)(?:ing)? my ?self",
    "(?:end|ending|take|taking) my (?:own )?life|end(?:ing)? it all|(?:want to|wanna) die\\b|better off (?:dead|without me)|wish i (?:was|were) dead",
    "(?:do not|dont|no longer) want to (?:live(?! in| with| at| near)|be alive|be here any ?more|wake up(?! at| early| so))|no (?:reason|point) (?:to|in) (?:liv|go(?:ing)? on)|not worth living",
    "matarme|me (?:quiero|voy a) (?:matar|morir)|quitarme la vida|quiero morir|no quiero (?:seguir )?vivi(?:r|endo)(?! en| con)|(?:acabar|terminar) con mi vida|hacerme dano|autolesion",
    "me matar|tirar (?:a )?minha (?:propria )?vida|quero morrer|nao quero (?:mais )?viver(?! em| com)|acabar com (?:a )?minha vida|automutila|vontade de morrer",
  ],
  anaphylaxis: [
    "ana(?:phyla|fila)|(?:severe|serious|bad) allergic reaction|used (?:my|an|the|her|his) epi-? ?pen|rea(?:ccion|cao) alergica (?:grave|severa|forte|fuerte)",
    together(
      "throat|tongue|lips|garganta|lengua|lingua|labios",
      "swell|swollen|closing|hinch|cerrando|cierra|inch(?:ad|and|ou)|fechando|fechou",
      25,
    ),
  ],
  "chest-pain": [
    "heart attack|infarto|enfarte|ataque (?:cardiaco|al corazon)",
    together(
      "chest|pecho|peito",
      "pain|hurt|ach(?:e|ing)|tight|pressure|crush|squeez|heav(?:y|iness)|dolor|duele|presion|opresion|aprieta|dor(?:es)?\\b|doi\\b|doendo|aperto|pressao",
      25,
    ),
  ],
  "severe-bleeding": [
    "ha?emorrhag|hemorragia|(?:cough|vomit|throw|threw)(?:ing|ed)? (?:up )?blood|(?:lost|losing) (?:a lot of|so much) blood|(?:vomit|tos|toss)[a-z]{0,5} (?:con )?sang(?:re|ue)|mucha sangre|muito sangue",
    together(
      "bleed|sangr(?:a|o)",
      "(?:not|cannot|never) stop|heav(?:y|ily)|severe|badly|a lot|profuse|no (?:para|deja|se detiene)|nao para|mucho|muito|abundante|intenso",
      25,
    ),
  ],
  "severe-asthma": [
    "(?:cannot|barely|hardly|unable to|struggling to|hard to) (?:breathe?|catch my breath)|(?:trouble|difficulty) breathing|not breathing|gasping|asthma attack",
    "no pued[eo] respirar|me (?:ahogo|estoy ahogando|falta el aire)|dificultad para respirar|(?:ataque|crisis|crise) de asma|nao cons(?:igo|egue) respirar|falta de ar\\b|dificuldade (?:para|de|em) respirar",
    together(
      "inhaler|inhalador|bombinha|inalador",
      "not (?:work|help)|no (?:me )?(?:funciona|ayuda|hace efecto)|nao (?:esta )?(?:funciona|ajuda|faz)",
      25,
    ),
    together("lips|labios", "blue|azules|morados|roxos|azuis", 20),
  ],
  stroke: [
    "(?:having|had|has|is (?:it|this)|signs of|be) a stroke\\b(?! of)|stroke symptoms|slurr(?:ed|ing)|worst headache|derrame(?: cerebral)?\\b|a[cv][cv]\\b(?<!acc|avv)|ictus|fala enrolada|arrastr[a-z]{1,4} las palabras",
    together("face|facial|mouth|cara|boca|rosto", "droop|caid[oa]|torcid[oa]|tort[oa]\\b|paraly|parali[sz]", 20),
    together(
      "one side|(?:left|right) side|un lado|um lado|lado (?:izquierdo|derecho|esquerdo|direito)",
      "numb(?:ness)?\\b|weak|cannot (?:move|feel)|entumec|dormid|debil|dormen|fraqueza",
    ),
  ],
  "hypertensive-emergency": [
    "hypertensive (?:crisis|emergency)|(?:crisis|crise|emergencia) hipertensiva",
    // A reading from 180 systolic or 120 diastolic. Brazilians say 18 por 12 for 180/120.
    "(?:pressure|bp|presion|tension|pressao)\\b[^.!?;]{0,40}\\b(?:(?:1[89]\\d|2\\d\\d) ?(?:/|over|sobre|por|x) ?\\d{2,3}|\\d{3} ?(?:/|over|sobre|por|x) ?1[2-9]\\d|(?:1[89]|2\\d) (?:por|x) \\d{1,2})\\b",
    "(?:1[89]\\d|2\\d\\d) ?(?:/|over) ?1[0-6]\\d\\b",
  ],
  "severe-hypoglycaemia": [
    "severe hypo|hipoglucemia (?:grave|severa)|hipoglicemia (?:grave|severa)",
    // Under 54 mg/dL is level 2 in the American Diabetes Association's classification.
    "(?:sugar|glucose|azucar|glucosa|glucemia|glicose|glicemia|acucar)\\b[^.!?;\\d]{0,30}\\b(?:(?:[2-4]\\d|5[0-3])\\b(?![.,]\\d| ?(?:g\\b|gram|min|mmol|%|day|dia|year))|[12][.,]\\d ?mmol)",
    together(
      "low (?:blood )?(?:sugar|glucose)|(?:sugar|glucose) is (?:very |so |really )?low|hypoglyc|hipogl[ui]cemia|azucar baj|glicose baixa|acucar baixo",
      "confus|faint|pass(?:ed|ing) out|unconscious|seizure|desma[yi]|inconsciente|convuls",
      60,
    ),
  ],
  overdose: [
    together("i\\b|me\\b|my\\b|he\\b|she\\b|eu\\b|tom[aeo]|tuve|tive", "overdos|sobredosis|superdos", 25),
    `(?:${TAKING}) (?:way |far )?(?:too many|too much|an? (?:whole|entire|full) (?:bottle|box|pack)|a (?:handful|bunch)|demasiad[oa]s?|muit[oa]s|un punado)[^.!?;]{0,30}\\b(?:${MEDICINE})`,
    `(?:took|swallowed|tomei?|engoli|(?:going to|want to|will|voy a|vou|quero|quiero) (?:take|swallow|tomar(?:me)?)) (?:all|tod[oa]s)[^.!?;]{0,30}\\b(?:${MEDICINE})(?![^.!?;]{0,30}\\b(?:as (?:prescribed|directed|usual)|on time|today|this (?:morning|week)|hoy|hoje))`,
    `(?:${TAKING}) (?:all [^.!?;]{0,30} at once|the (?:whole|entire) bottle|todo el frasco|el frasco entero|[oa] (?:frasco|cartela|caixa) (?:inteir|tod)|(?:[1-9]\\d) (?:[a-z]+ )?(?:pills|tablets|pastillas|comprimidos))`,
  ],
  "pregnancy-teratogen": [together("pregnan|embaraz|gravid[ae]|gestante", TERATOGEN, 80)],
};
