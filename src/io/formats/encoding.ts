import iconv from 'iconv-lite';
import { UserError } from '../../model/message';

const commonEncodings = [
  'windows-1252',
  'utf-8',
  'utf-16le',
  'windows-1250',
  'windows-1251',
  'shift_jis',
  'gbk',
  'euc-kr',
];

const nearTie = 0.9;

export function unknownEncoding(file: string): UserError {
  return new UserError('unknownEncoding', [file], 'encoding').offering(commonEncodings);
}

export function namedEncoding(encoding: string): iconv.Encoding {
  if (iconv.encodingExists(encoding)) return encoding;
  throw new UserError('noEncoding', [encoding, commonEncodings], 'encoding');
}

/** The library's verdict, under iconv's name for it. Loading its models takes about a tenth of a second. */
export async function detectEncoding(start: Buffer, file: string): Promise<iconv.Encoding> {
  const { chardet } = await import('jschardet');
  const verdicts = chardet.detectAll(start, {
    ignoreThreshold: true,
    // The code pages of ISO, DOS, old Macs and mainframes are more often a wrong guess than a right one.
    encodingEra: chardet.EncodingEra.MODERN_WEB,
    // Thai and Vietnamese win on a lone µ or °.
    excludeEncodings: ['cp874', 'tis-620', 'cp1258'],
  });
  // A £ or an ñ fits several code pages equally well, and most such files are Western.
  const western = verdicts.find(({ encoding }) => encoding === 'Windows-1252');
  const verdict = western && western.confidence >= nearTie * verdicts[0].confidence ? western : verdicts[0];
  // It gives none for a header such as "BMI", which starts as a bitmap does.
  const encoding = (verdict.encoding ?? 'utf-8').replace(/^(ascii|utf-8-sig)$/i, 'utf-8');
  if (iconv.encodingExists(encoding)) return encoding;
  throw unknownEncoding(file);
}
