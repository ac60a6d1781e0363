// Loads what this page needs for calling a player back.

import "./subscription.js";
import "./waiting.js";
import { facts } from "./server.js";

if (facts.subscription && document.querySelector("[data-waits-on-you]")) {
  import("./presence.js");
  if (isSecureContext) import("./offer.js");
}
if (document.getElementById("push-on")) import("./settings.js");
