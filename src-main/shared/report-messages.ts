/** What an import report can say. Values from the data go in an entry's examples, never in its message. */
export const reportMessages = {
  encoding: ["The text was read as {detail}.", "El texto se leyó como {detail}.", "O texto foi lido como {detail}."],
  "hidden-sheet": [
    "The sheet is hidden in the workbook.",
    "La hoja está oculta en el libro.",
    "A planilha está oculta na pasta de trabalho.",
  ],
  "empty-sheets": [
    "Sheets with no cells were skipped.",
    "Se omitieron las hojas sin celdas.",
    "As planilhas sem células foram ignoradas.",
  ],
  "other-files": [
    "Files of other kinds were skipped: {count, number}.",
    "Archivos de otros tipos omitidos: {count, number}.",
    "Arquivos de outros tipos ignorados: {count, number}.",
  ],
  "other-fields": [
    "Fields around the records were left out: {count, number}.",
    "Campos omitidos alrededor de los registros: {count, number}.",
    "Campos omitidos ao redor dos registros: {count, number}.",
  ],
  "unreadable-view": [
    "A view could not be read, and was skipped: {detail}",
    "No se pudo leer una vista, y se omitió: {detail}",
    "Não foi possível ler uma visão, e ela foi ignorada: {detail}",
  ],
  "several-tables": [
    "This is one of {count, number} tables found together.",
    "Esta es una de {count, number} tablas halladas juntas.",
    "Esta é uma de {count, number} tabelas encontradas juntas.",
  ],
  "title-rows": [
    "Rows above the header were left out: {count, number}.",
    "Filas omitidas sobre el encabezado: {count, number}.",
    "Linhas omitidas acima do cabeçalho: {count, number}.",
  ],
  "outside-range": [
    "Rows with cells outside the chosen range: {count, number}.",
    "Filas con celdas fuera del rango elegido: {count, number}.",
    "Linhas com células fora do intervalo escolhido: {count, number}.",
  ],
  "no-header": [
    "The first row looks like data, so the columns are numbered.",
    "La primera fila parece de datos, así que las columnas se numeraron.",
    "A primeira linha parece ser de dados, então as colunas foram numeradas.",
  ],
  "units-row": [
    "The row under the header was read as units.",
    "La fila bajo el encabezado se leyó como unidades.",
    "A linha sob o cabeçalho foi lida como unidades.",
  ],
  "repeated-headers": [
    "Repeats of the header and ruled lines were left out: {count, number}.",
    "Encabezados repetidos y líneas de separación omitidos: {count, number}.",
    "Cabeçalhos repetidos e linhas de separação omitidos: {count, number}.",
  ],
  "note-rows": [
    "Notes under the table were left out: {count, number}.",
    "Notas omitidas bajo la tabla: {count, number}.",
    "Notas omitidas abaixo da tabela: {count, number}.",
  ],
  "total-rows": [
    "Total rows were left out, so that sums do not count twice: {count, number}.",
    "Filas de total omitidas, para no sumar dos veces: {count, number}.",
    "Linhas de total omitidas, para não somar duas vezes: {count, number}.",
  ],
  "empty-rows": [
    "Empty rows were left out: {count, number}.",
    "Filas vacías omitidas: {count, number}.",
    "Linhas vazias omitidas: {count, number}.",
  ],
  "empty-columns": [
    "Empty columns with no name were left out: {count, number}.",
    "Columnas vacías y sin nombre omitidas: {count, number}.",
    "Colunas vazias e sem nome omitidas: {count, number}.",
  ],
  "long-rows": [
    "Rows with more values than the header has names: {count, number}. If a separator lacks its quotes, their values are in the wrong columns.",
    "Filas con más valores que nombres en el encabezado: {count, number}. Si a un separador le faltan comillas, sus valores están en columnas equivocadas.",
    "Linhas com mais valores do que nomes no cabeçalho: {count, number}. Se faltam aspas a um separador, seus valores estão nas colunas erradas.",
  ],
  "renamed-columns": [
    "Blank or repeated headers were named: {count, number}.",
    "Encabezados vacíos o repetidos con nombre nuevo: {count, number}.",
    "Cabeçalhos vazios ou repetidos com nome novo: {count, number}.",
  ],
  trimmed: [
    "Cells that had spaces around them: {count, number}.",
    "Celdas que tenían espacios alrededor: {count, number}.",
    "Células que tinham espaços ao redor: {count, number}.",
  ],
  "merged-labels": [
    "Merged labels were repeated on each of their rows: {count, number}.",
    "Etiquetas combinadas repetidas en cada fila: {count, number}.",
    "Rótulos mesclados repetidos em cada linha: {count, number}.",
  ],
  "period-columns": [
    "{count, number} columns are named for periods, and can be unpivoted into rows.",
    "{count, number} columnas tienen nombre de periodo y pueden convertirse en filas.",
    "{count, number} colunas têm nome de período e podem virar linhas.",
  ],
  unpivoted: [
    "{count, number} columns of periods were unpivoted into rows.",
    "{count, number} columnas de periodos se convirtieron en filas.",
    "{count, number} colunas de períodos viraram linhas.",
  ],
  "total-columns": [
    "Total columns were left out when unpivoting: {count, number}.",
    "Columnas de total omitidas al convertir en filas: {count, number}.",
    "Colunas de total omitidas ao converter em linhas: {count, number}.",
  ],
  numbers: [
    "Numbers were read without their marks and signs.",
    "Los números se leyeron sin sus separadores ni símbolos.",
    "Os números foram lidos sem separadores nem símbolos.",
  ],
  dates: [
    "Values were converted to dates.",
    "Los valores se convirtieron en fechas.",
    "Os valores foram convertidos em datas.",
  ],
  "short-years": [
    "Two-digit years were read as 1950 to 2049.",
    "Los años de dos cifras se leyeron como 1950 a 2049.",
    "Os anos de dois dígitos foram lidos como 1950 a 2049.",
  ],
  "time-zones": [
    "Times with an offset were converted to UTC.",
    "Las horas con desfase se convirtieron a UTC.",
    "Os horários com fuso foram convertidos para UTC.",
  ],
  "missing-marks": [
    "Marks read as missing values: {count, number}.",
    "Marcas leídas como valores ausentes: {count, number}.",
    "Marcas lidas como valores ausentes: {count, number}.",
  ],
  "error-cells": [
    "Spreadsheet errors read as missing values: {count, number}.",
    "Errores de hoja de cálculo leídos como ausentes: {count, number}.",
    "Erros de planilha lidos como ausentes: {count, number}.",
  ],
  uncalculated: [
    "Formulas with no stored result, read as missing values: {count, number}. Open the workbook and save it to calculate them.",
    "Fórmulas sin resultado guardado, leídas como ausentes: {count, number}. Abre el libro y guárdalo para calcularlas.",
    "Fórmulas sem resultado salvo, lidas como ausentes: {count, number}. Abra a pasta de trabalho e salve-a para calculá-las.",
  ],
  "text-set-aside": [
    "Values of another type are missing here, and kept in the column “{detail}”: {count, number}.",
    "Valores de otro tipo que faltan aquí y se conservan en la columna “{detail}”: {count, number}.",
    "Valores de outro tipo que faltam aqui e ficam na coluna “{detail}”: {count, number}.",
  ],
  "kept-as-text": [
    "It was kept as text, because its values are not all numbers or dates of one form or unit.",
    "Se conservó como texto, porque sus valores no son todos números o fechas de una misma forma o unidad.",
    "Foi mantida como texto, porque os valores não são todos números ou datas de uma mesma forma ou unidade.",
  ],
  "kept-as-codes": [
    "It was kept as text, because its digits look like codes.",
    "Se conservó como texto, porque sus cifras parecen códigos.",
    "Foi mantida como texto, porque seus dígitos parecem códigos.",
  ],
  "columns-differ": [
    "Its columns differ from those of {detail}.",
    "Sus columnas difieren de las de {detail}.",
    "Suas colunas diferem das de {detail}.",
  ],
  "periods-overlap": [
    "Its period overlaps that of {detail}.",
    "Su periodo se solapa con el de {detail}.",
    "Seu período se sobrepõe ao de {detail}.",
  ],
  "table-not-in-all": [
    "Files that lack this table: {count, number}.",
    "Archivos a los que les falta esta tabla: {count, number}.",
    "Arquivos sem esta tabela: {count, number}.",
  ],
  "same-rows": [
    "It holds the same rows as {detail}.",
    "Contiene las mismas filas que {detail}.",
    "Contém as mesmas linhas que {detail}.",
  ],
} as const;
