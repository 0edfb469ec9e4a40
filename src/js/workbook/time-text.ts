// Writes serial numbers, which count days, as dates and durations.
import { HOUR, MINUTE, SECOND, type TimeFormat } from './number-format.js';

const DAY = 86_400;
/** The serial of 1970-01-01 in each date system. */
const UNIX_EPOCH_1900 = 25_569;
const UNIX_EPOCH_1904 = 24_107;
/** The 1900 system counts a 29 February 1900, which did not exist. */
const FALSE_LEAP_DAY = 60;
/** In seconds: the error of a present-day serial stored to 15 digits, and that of one stored as a double. */
const DECIMAL_SERIAL_ERROR = 4.7e-6;
const BINARY_SERIAL_ERROR = 7e-7;

export interface Duration {
  value: number;
  format: TimeFormat;
}

const padField = (field: number): string => String(field).padStart(2, '0');

function isRounded(seconds: number, decimalCount: number, tolerance: number): boolean {
  const scale = 10 ** decimalCount;
  return Math.abs(seconds - Math.round(seconds * scale) / scale) <= tolerance;
}

/** Returns whole seconds, and the fraction with its point (empty if `decimalCount` is 0). */
function splitSeconds(seconds: number, decimalCount: number): [number, string] {
  const text = seconds.toFixed(decimalCount);
  return [Number.parseInt(text, 10), decimalCount > 0 ? text.slice(-decimalCount - 1) : ''];
}

/** Returns ISO 8601 text with as many fields as `serial` needs, or `#NUM!` outside the years 1 to 9999. */
export function formatDate(serial: number, isDate1904: boolean): string {
  const day = Math.floor(serial);
  const time = (serial - day) * DAY;
  const decimalCount = isRounded(time, 0, DECIMAL_SERIAL_ERROR) ? 0 : isRounded(time, 3, DECIMAL_SERIAL_ERROR) ? 3 : 7;
  const [seconds, fraction] = time === 0 ? [0, ''] : splitSeconds(time, decimalCount);
  // Excel has no negative serials. Programs that write them do not count the false leap day.
  const epoch = isDate1904 ? UNIX_EPOCH_1904 : UNIX_EPOCH_1900 - Number(day >= 0 && day < FALSE_LEAP_DAY);
  const date = new Date(((day - epoch) * DAY + seconds) * 1000);
  const year = date.getUTCFullYear();
  if (!(year >= 1 && year <= 9999)) return '#NUM!';
  const dayText = `${String(year).padStart(4, '0')}-${padField(date.getUTCMonth() + 1)}-${padField(date.getUTCDate())}`;
  return seconds % DAY === 0 && !fraction ? dayText : `${dayText}${date.toISOString().slice(10, 19)}${fraction}`;
}

/** Returns the decimals, up to 3, that hold every duration but for the error of subtracting two timestamps. */
function findDecimalCount(durations: Duration[]): number | undefined {
  const allSeconds = durations.map(({ value }) => Math.abs(value) * DAY);
  if (allSeconds.some(Boolean) && allSeconds.every((seconds) => seconds < 5e-4)) return undefined;
  return [0, 1, 2, 3].find((count) => {
    const tolerance = count === 0 ? 2 * DECIMAL_SERIAL_ERROR : BINARY_SERIAL_ERROR;
    return allSeconds.every((seconds) => isRounded(seconds, count, tolerance));
  });
}

/**
 * Returns a function that writes each of one column's `durations` in the same fields, since the last field is the
 * column's unit. Formats of one elapsed field, such as `[h]`, give a number in that unit.
 */
export function createDurationFormatter(durations: Duration[]): (serial: number) => string | number {
  const formats = [...new Set(durations.map(({ format }) => format))];
  const storedDecimalCount = findDecimalCount(durations);
  const shownDecimalCount = Math.max(...formats.map(({ decimalCount }) => decimalCount));
  const smallestUnit = Math.min(...formats.map((format) => format.smallestUnit));
  const toSeconds = (serial: number): number => {
    const seconds = Math.abs(serial) * DAY;
    return Number(storedDecimalCount === undefined ? seconds.toPrecision(15) : seconds.toFixed(storedDecimalCount));
  };
  if (formats.every((format) => format.isElapsed && format.largestUnit === format.smallestUnit)) {
    return (serial) => Math.sign(serial) * Number((toSeconds(serial) / smallestUnit).toPrecision(15));
  }

  const hasSeconds = smallestUnit === SECOND || durations.some(({ value }) => toSeconds(value) % MINUTE !== 0);
  const hasHours =
    !hasSeconds ||
    durations.some(
      ({ value, format }) => format.largestUnit === HOUR || (!format.isElapsed && toSeconds(value) >= HOUR),
    );
  return (serial) => {
    const total = toSeconds(serial);
    const [mantissa, exponent] = total.toExponential().split('e');
    const ownDecimalCount = Math.min(mantissa.length - 2 - Number(exponent), 20);
    const [seconds, fraction] = splitSeconds(total, Math.max(storedDecimalCount ?? ownDecimalCount, shownDecimalCount));
    const minutes = Math.floor(seconds / MINUTE);
    const leadingFields = hasHours ? `${Math.floor(seconds / HOUR)}:${padField(minutes % 60)}` : minutes;
    const secondsField = hasSeconds ? `:${padField(seconds % MINUTE)}${fraction}` : '';
    return `${serial < 0 && total > 0 ? '-' : ''}${leadingFields}${secondsField}`;
  };
}
