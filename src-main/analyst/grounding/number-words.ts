import type { Language } from "../../shared/language.ts";

/** Each entry is "value word word…". Words are folded. */
function table(...entries: string[]): Map<string, number> {
  return new Map(
    entries
      .flatMap((entry) => entry.split(/,\s*/))
      .flatMap((entry) => {
        const [value, ...words] = entry.trim().split(" ");
        return words.map((word) => [word, Number(value)] as const);
      }),
  );
}

/** Words that add up: "twenty one", "doscientos tres". */
export const numerals = table(
  "0 zero cero, 1 one uno un una um uma, 2 two dos dois duas, 3 three tres, 4 four cuatro quatro, 5 five cinco",
  "6 six seis, 7 seven siete sete, 8 eight ocho oito, 9 nine nueve nove, 10 ten diez dez, 11 eleven once onze",
  "12 twelve doce doze, 13 thirteen trece treze, 14 fourteen catorce catorze quatorze, 15 fifteen quince quinze",
  "16 sixteen dieciseis dezesseis dezasseis, 17 seventeen diecisiete dezessete dezassete, 18 eighteen dieciocho dezoito",
  "19 nineteen diecinueve dezenove dezanove, 20 twenty veinte vinte, 21 veintiuno veintiun veintiuna, 22 veintidos",
  "23 veintitres, 24 veinticuatro, 25 veinticinco, 26 veintiseis, 27 veintisiete, 28 veintiocho, 29 veintinueve",
  "30 thirty treinta trinta, 40 forty cuarenta quarenta, 50 fifty cincuenta cinquenta, 60 sixty sesenta sessenta",
  "70 seventy setenta, 80 eighty ochenta oitenta, 90 ninety noventa, 100 cien ciento cem cento",
  "200 doscientos doscientas duzentos duzentas, 300 trescientos trescientas trezentos trezentas",
  "400 cuatrocientos cuatrocientas quatrocentos quatrocentas, 500 quinientos quinientas quinhentos quinhentas",
  "600 seiscientos seiscientas seiscentos seiscentas, 700 setecientos setecientas setecentos setecentas",
  "800 ochocientos ochocientas oitocentos oitocentas, 900 novecientos novecientas novecentos novecentas",
);

/** Words that multiply what comes before them. */
export const scales = table(
  "10 decena dezena, 100 centena centenar, 1e3 millar milhar",
  "12 dozen docena docenas duzia duzias, 100 hundred, 1e3 thousand mil, 1e5 lakh lakhs, 1e7 crore crores",
  "1e6 million millon millones milhao milhoes, 1e9 billion millardo millardos bilhao bilhoes",
  "1e12 trillion billon billones trilhao trilhoes, 1e15 quadrillion",
);

/** These multiply only straight after digits: "3.8M", "12 bn". */
export const shortScales = table(
  "1e3 k 千, 1e4 万, 1e6 m mm mn mi mio mln, 1e8 亿 億, 1e9 b bn bi bln mrd, 1e12 t tn tri trn 兆",
);

/** Numerals that are ordinary words too, and the languages in which they count alone. */
export const countsAloneIn: Record<string, Language[]> = {
  dos: ["es"],
  once: ["es"],
  doce: ["es"],
  doze: ["pt"],
  ten: ["en"],
  one: ["en"],
  un: [],
  una: [],
  um: [],
  uma: [],
  uno: [],
};

/** Words that state a ratio. The value is the ratio itself. */
export const ratios = table(
  "0.5 half halved halves mitad metade, 2 twice double doubled doubles doubling doble duplico duplicado duplicaron dobro dobrou dobraram duplicou",
  "3 thrice triple tripled triples triplico triplicado triplicaron triplo triplicou, 4 quadruple quadrupled cuadruple cuadruplico quadruplo quadruplicou",
  "2 twofold, 3 threefold, 4 fourfold, 5 fivefold, 6 sixfold, 7 sevenfold, 8 eightfold, 9 ninefold, 10 tenfold, 100 hundredfold",
);

/** The denominators of "a third of", "dos tercios de". */
export const fractions = table(
  "3 third thirds tercio tercios terco tercos, 4 quarter quarters fourth fourths cuarto cuartos quarto quartos",
  "5 fifth fifths quinto quintos, 6 sixth sixths, 8 eighth eighths, 10 tenth tenths decimo decimos",
);

/** Quantities that cannot be checked against a value: vague plurals, and numerals of languages that Cifra does not read. */
export const uncheckable = new RegExp(
  `^(${[
    "dozens|hundreds|thousands|[mbz]illions|trillions|tens|decenas|cientos|centenas|centenares|miles de|millares|milhares|dezenas",
    "(vein|trein|cincuen|vin|trin)tena",
    "deux|trois|quatre|cinq|huit|neuf|douze|vingt|trente|quarante|cinquante|soixante|mille|milliers|milliards?|moitie",
    "zwei|drei|vier|funf|sechs|sieben|acht|neun|zwolf|\\w*(zehn|zig|ßig|hundert|tausend)|millionen|milliarden?|billionen|halfte",
    "quattro|cinque|sette|dieci|venti|trenta|\\w{3,}mila|milion[ei]|miliard[oi]|miljoen|miljard|duizend",
    "(тысяч|миллион|миллиард|триллион|млн|млрд|مليون|مليار|लाख|करोड)\\p{L}*",
  ].join("|")})$`,
  "u",
);
