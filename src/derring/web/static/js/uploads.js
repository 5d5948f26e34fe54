// Files of characters, as the server takes them.

import { element, packed } from "./page.js";

const LARGEST_MB = 8;
const ENCODINGS = {
  "UTF-8": "Unicode",
  "UTF-16LE": "Unicode",
  "Windows-1252": "Western European",
  MacRoman: "Western European, Mac",
  CP850: "Western European, DOS",
  "Windows-1250": "Central European",
  "Windows-1257": "Baltic",
  "Windows-1251": "Cyrillic",
  "KOI8-R": "Cyrillic",
  "Windows-1253": "Greek",
  "Windows-1254": "Turkish",
  "Windows-1255": "Hebrew",
  "Windows-1256": "Arabic",
  "Windows-1258": "Vietnamese",
  CP874: "Thai",
  CP932: "Japanese",
  CP949: "Korean",
  GB18030: "Simplified Chinese",
  Big5: "Traditional Chinese",
};

export const encodingOptions = () => Object.entries(ENCODINGS).map(([value, script]) => element("option", { value }, `${script} (${value})`));

export async function charactersIn(file) {
  if (file.size > LARGEST_MB * 2 ** 20) throw new Error(`${file.name} is larger than the limit of ${LARGEST_MB} MB.`);
  return packed(file);
}
