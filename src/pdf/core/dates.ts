/** PDF's `D:20240131120000+01'00'` as ISO 8601. Any other text stays as it is. */
export function isoDate(text: string | undefined): string | undefined {
  const parts = /^(?:D:)?(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?(?:(Z)|([+-]\d\d)'?(\d\d)?)?/.exec(text ?? "");
  if (!parts) return text;
  const [, year, month, day, hour, minute, second = "00", utc = "", zoneHour, zoneMinute = "00"] = parts;
  const time = hour ? `T${hour}:${minute}:${second}${zoneHour ? `${zoneHour}:${zoneMinute}` : utc}` : "";
  return `${year}-${month}-${day}${time}`;
}
