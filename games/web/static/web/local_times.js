// Spectators share their updates, whose times are in UTC. This puts them into the page's own zone.

const FIELDS = { D: { weekday: "short" }, j: { day: "numeric" }, M: { month: "short" }, F: { month: "long" } };

function inZone(moment, dayFormat, timeZone) {
  const write = (locale, options) => moment.toLocaleString(locale, { timeZone, ...options });
  const day = dayFormat.replace(/[DjMF]/g, (letter) => write("en-US", FIELDS[letter]));
  return `${day}, ${write("en-GB", { hour: "2-digit", minute: "2-digit", timeZoneName: "short" })}`;
}

export function localiseTimes(part) {
  const { zone } = document.getElementById("match-page")?.dataset ?? {};
  for (const time of zone ? part.querySelectorAll("time[data-zone]") : []) {
    try {
      if (time.dataset.zone !== zone) time.textContent = inZone(new Date(time.dateTime), time.dataset.day, zone);
    } catch {
      // The browser does not know the zone. The time still names the one that it is in.
    }
  }
}
