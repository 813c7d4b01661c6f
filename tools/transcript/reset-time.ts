// Reads when a limit is lifted out of the message that announces it.
import type { ObstacleWordings } from './obstacle.ts';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
const UNIT_MS: Readonly<Record<string, number>> = { d: DAY_MS, h: 60 * MINUTE_MS, m: MINUTE_MS, s: 1000 };
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
/** "3pm", said a moment after three, does not mean tomorrow. */
const JUST_PAST_MS = 5 * MINUTE_MS;
/** No limit lasts longer than a year, so such a time is a misreading. */
const FARTHEST_MS = 366 * DAY_MS;

/** As the providers' APIs put it. */
const BEFORE_RESET = /\b(?:try again in|retry (?:in|after)|resets? (?:in|after|at)) /i;
const DURATION_PART =
  /(\d+(?:\.\d+)?) ?(ms|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![a-z])/gi;
const DURATION = new RegExp(`^~?(?:${DURATION_PART.source}(?:,? (?:and )?)?)+`, 'i');
const EPOCH_SECONDS = /^\d{10}\b/;
const ZONED_DATE = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(?:Z|UTC|([+-]\d\d:\d\d))/;
const CLOCK = new RegExp(
  String.raw`^(?:(?<month>${MONTHS.join('|')})\w* (?<day>\d\d?)(?:st|nd|rd|th)?,? (?:(?<year>\d{4}),? )?(?:at )?)?` +
    String.raw`(?<hour>\d\d?)(?::(?<minute>\d\d))?\s?(?<half>[ap])m(?: \((?<zone>[\w/+-]+)\))?`,
  'i',
);

/** Epoch milliseconds, where the message states a time that can be read. A time with no zone is this machine's. */
export function resetTimeIn(message: string, saidAt: number, own: ObstacleWordings = {}): number | undefined {
  for (const opening of [own.beforeReset, BEFORE_RESET]) {
    const match = opening?.exec(message);
    if (!match) continue;
    const stated = message.slice(match.index + match[0].length);
    const time = afterDuration(stated, saidAt) ?? exactTime(stated) ?? clockTime(stated, saidAt);
    if (time !== undefined && time - saidAt < FARTHEST_MS) return time;
  }
  return undefined;
}

/** `2 hours 5 minutes`, `1h2m3.5s`. */
function afterDuration(stated: string, saidAt: number): number | undefined {
  const [duration] = DURATION.exec(stated) ?? [];
  if (duration === undefined) return undefined;
  let time = saidAt;
  for (const [, amount, unit = ''] of duration.toLowerCase().matchAll(DURATION_PART)) {
    time += Number(amount) * (unit === 'ms' ? 1 : (UNIT_MS[unit.charAt(0)] ?? 0));
  }
  return Math.ceil(time);
}

function exactTime(stated: string): number | undefined {
  const [seconds] = EPOCH_SECONDS.exec(stated) ?? [];
  if (seconds !== undefined) return Number(seconds) * 1000;
  const [, date, time, offset = 'Z'] = ZONED_DATE.exec(stated) ?? [];
  return date === undefined ? undefined : Date.parse(`${date}T${time}${offset}`);
}

/** `3pm (Asia/Tokyo)`, `Feb 16th, 2027 6:25 AM`. What is left out of the date is filled in with the next that fits. */
function clockTime(stated: string, saidAt: number): number | undefined {
  const { month, day, year, hour, minute = '0', half, zone } = CLOCK.exec(stated)?.groups ?? {};
  const offsetAt = hour === undefined ? undefined : zoneOffsets(zone);
  if (!offsetAt) return undefined;
  const hours = (Number(hour) % 12) + (half?.toLowerCase() === 'p' ? 12 : 0);
  const today = new Date(saidAt + offsetAt(saidAt));
  const timeAt = (step: number): number => {
    const [thisYear, thisMonth, thisDay] = [today.getUTCFullYear(), today.getUTCMonth(), today.getUTCDate()];
    const date =
      month === undefined
        ? Date.UTC(thisYear, thisMonth, thisDay + step)
        : Date.UTC(Number(year ?? thisYear + step), MONTHS.indexOf(month.toLowerCase()), Number(day));
    const onTheWall = date + (hours * 60 + Number(minute)) * MINUTE_MS;
    // The clocks may change in between, so the offset is the one of that moment.
    return onTheWall - offsetAt(onTheWall - offsetAt(onTheWall));
  };
  const leeway = month === undefined ? JUST_PAST_MS : DAY_MS;
  return timeAt(0) > saidAt - leeway ? timeAt(0) : timeAt(1);
}

/** How far the zone's clocks are ahead of UTC at a time. `undefined` for a name that is no zone's. */
function zoneOffsets(timeZone: string | undefined): ((time: number) => number) | undefined {
  let format: Intl.DateTimeFormat;
  try {
    format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return undefined;
  }
  return (time) => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+\u2212-])(\d\d):(\d\d)/.exec(format.format(time)) ?? [];
    return (sign === '+' ? 1 : -1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
  };
}
