// Tells the server this browser's time zone.

const YEAR_SECONDS = 365 * 24 * 60 * 60;
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const path = document.querySelector("script[data-site-path]").dataset.sitePath;

document.cookie = `spyhop_time_zone=${timeZone}; path=${path}; max-age=${YEAR_SECONDS}; samesite=lax`;
