const DAY = 86_400_000;
const DAYS_IN_400_YEARS = 146_097;
/** From 1 March of the year 0 to 1970. A year that starts in March has its leap day last. */
const DAYS_TO_EPOCH = 719_468;

const { floor } = Math;
const digits = (number: number, count = 2) => String(floor(number)).padStart(count, '0');

/** As `toISOString` gives it. Making a Date loads the time zone, which would add a percent to a hook process. */
export function isoTime(ms: number): string {
  const days = floor(ms / DAY) + DAYS_TO_EPOCH;
  const century = floor((4 * days + 3) / DAYS_IN_400_YEARS);
  const inCentury = days - floor((DAYS_IN_400_YEARS * century) / 4);
  const year = floor((4 * inCentury + 3) / 1461);
  const inYear = inCentury - floor((1461 * year) / 4);
  const month = floor((5 * inYear + 2) / 153);
  const day = inYear - floor((153 * month + 2) / 5) + 1;
  const date = `${100 * century + year + floor(month / 10)}-${digits(((month + 2) % 12) + 1)}-${digits(day)}`;
  const clock = `${digits((ms / 3_600_000) % 24)}:${digits((ms / 60_000) % 60)}:${digits((ms / 1000) % 60)}`;
  return `${date}T${clock}.${digits(ms % 1000, 3)}Z`;
}
