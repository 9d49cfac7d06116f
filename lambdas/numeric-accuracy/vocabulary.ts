/** Everyday words of English, Spanish and Portuguese that say how a figure is meant. Written without accents. */

const setOf = (words: string) => new Set(words.split(" "));

/** They may stand between a field's name and its figure: "the price of AAPL is now about $5". */
export const LINKING = setOf(
  "a an the its his her their your my our s is are was were be been has have had of at in on for it that this now currently current " +
    "will would sera seria today right just still stands stood sits comes came reached hit about around approximately roughly nearly only exactly indeed yes " +
    "el la los las un una su tu es son esta estan fue era de del en para actual actualmente hoy ahora unos si " +
    "o os as um uma seu sua e sao foi do da no na em atual atualmente hoje agora sim",
);

/** With `LINKING`, the words that name neither an entity nor a field. */
export const FUNCTION_WORDS = setOf(
  "and or but while whereas with to from by as than i you he she we they there here which who what how when can could " +
    "do does did not if so also both each per all any these those into out over under after before between please much many " +
    "y pero mientras con por al que se le lo cual cuanto mas com ou enquanto ao qual quanto dos das",
);

export const CLAUSE_BREAKS = setOf("and but while whereas with or y pero mientras con com enquanto");
export const PRONOUNS = setOf("it its he his she her su sus ele ela seu sua");
/** They attach a figure to the name that follows: "$5 for AAPL", "22°C in Lima". */
export const ATTACHING = setOf("for in on at en em para no na");
/** A user who puts one of these before a figure asserts it; otherwise the figure is part of a request. */
export const ASSERTING = setOf(
  "is s are was were have has had costs cost trading es son esta tengo cuesta e sao tenho custa",
);

/** The sentence reports, denies or supposes a figure, and does not assert it. */
export const DISTANCING =
  /\b(?:not|isn't|rather than|instead of|you (?:said|mentioned|quoted|saw|expected|thought|asked|requested|want)|if|assuming|budget|limit|target|alert|no (?:es|son|está)|mencion[a-zó]+|dijiste|disse|presupuesto|orçamento)\b|não/i;
/** The figure is one that held before. */
export const PAST =
  /\b(?:was|were|had|earlier|previous(?:ly)?|before|original(?:ly)?|initial(?:ly)?|old|from|paid|ago|yesterday|antes|anterior(?:mente)?|era|estaba|estava|desde|ayer|ontem)\b/i;
/** The count is a possibility or a part, so a field of the same name does not contradict it. */
export const PARTIAL =
  /\b(?:can|could|would|if|puedes?|pode)\b|\b(?:up to|next|last|past|first|top|other|another|remaining|additional|extra|these|those|following|every|hasta|até) \S+$/i;

export const RISING = setOf(
  "up rose risen rise rises rising gain gains gained increase increased increases grew grown growth climbed jumped surged higher " +
    "subio sube subida aumento aumentaron crecio subiu aumentou cresceu",
);
export const FALLING = setOf(
  "down fell fallen fall falls falling lost loss drop dropped drops decrease decreased decreases decline declined slid slipped plunged lower " +
    "bajo baja cayo caida disminuyo caiu queda baixou diminuiu recuou",
);
/** They give the sign of a negative value in words. */
export const NEGATIVE =
  /\b(?:minus|negative|below|owes?|owed|overdra[a-z]+|deficit|debt|due|credit|menos|negativ[oa]|bajo cero|abaixo|debes?|deve)\b/i;

export type Operation = "sum" | "mean" | "difference" | "ratio";

const OPERATIONS: [Operation, string][] = [
  [
    "sum",
    "total totals totaling totalling subtotal sum combined together altogether overall both plus suma suman soma somam juntos ambos",
  ],
  ["mean", "average averaged averages averaging mean promedio media"],
  [
    "difference",
    "difference change changed more less fewer cheaper expensive save saves saving savings remaining remain remains left leaves minus net " +
      "above below spread range gap upgrade upgrading diferencia cambio variacion ahorro ahorras mais menos restante queda diferenca variacao economia " +
      [...RISING, ...FALLING].join(" "),
  ],
  [
    "ratio",
    "ratio proportion fraction percentage times per each proporcion porcentaje veces cada proporcao porcentagem vezes",
  ],
];
export const OPERATION_OF = new Map(
  OPERATIONS.flatMap(([operation, words]) => words.split(" ").map((word) => [word, operation] as const)),
);

/** Words that name the same field. The first stands for them all. */
export const SYNONYMS = [
  "price priced cost costs trading trades traded precio cuesta cotiza preco custa cotado cotacao",
  "temperature temp ° degrees grados graus temperatura",
  "percent % pct percentage porcentaje porcentagem",
  `change chg delta cambio variacion variacao ${[...RISING, ...FALLING].join(" ")}`,
  "high max maximum highest peak maxima maximo",
  "low minimum lowest minima minimo",
  "previous prev prior anterior",
  "open opened opening apertura abertura abrio abriu",
  "close closed closing cierre fechamento cerro fechou",
  "balance saldo",
  "available left disponible disponibles disponivel disponiveis",
  "quantity qty units cantidad unidades quantidade",
  "shipping delivery envio frete",
  "tax taxes vat iva impuesto impuestos imposto impostos",
  "discount descuento desconto",
  "refund refunded reembolso",
  "fee fees comision tarifa",
  "humidity humedad umidade",
  "wind winds viento vento",
  "rain precipitation precip lluvia chuva",
  "revenue ingresos receita",
  "day days daily dia dias",
  "week weeks weekly wk w semana semanas",
  "1 first",
  "2 second",
  "3 third",
  "4 fourth",
].map((words) => words.split(" "));

/** The terms of fields that a price is multiplied by. */
export const QUANTITIES = /^(?:quantity|count|shar|night|seat|passenger|guest|hour|day)/;

/** Parts of a key that an answer need not repeat: `current_price_usd` is "the price". */
export const SILENT_IN_KEYS =
  "current latest regular market day num number count value amount usd eur gbp cents c f celsius fahrenheit kph kmh mph km kg percent available " +
  "unit in of the millions thousands billions";

/** Keys whose numbers identify something. */
export const NO_AMOUNT =
  /(?:^|[\s_-])(?:id|ID|sku|zip|phone|year|timestamp|ssn|SSN|pin|PIN|cvv|code|[Aa]ccount|routing|last_?(?:four|4))$|[a-z](?:Id|Timestamp|Code|Number)$|.[\s_-](?:[Nn]umber|no)$/;

/** Capitals that are no ticker. */
export const NOT_TICKERS = setOf(
  "USD EUR GBP JPY BRL MXN CAD AUD CHF CNY INR US USA UK EU AM PM ET EST EDT PT PST PDT UTC GMT OK ID AI CEO CFO ETF IPO EPS PE YTD TTM " +
    "NYSE SEC FAQ VAT IVA APR APY FY NAV MSRP API FYI NOTE TOTAL BUY SELL HOLD KB MB GB TB KG KM",
);
