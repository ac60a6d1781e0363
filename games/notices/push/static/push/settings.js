// The switch for this device in Settings.

import { facts } from "./server.js";
import { OBSTACLES, kept, obstacle, turnOn } from "./subscription.js";

const [button, state] = ["push-on", "push-state"].map((id) => document.getElementById(id));

function say(text, isBad = false) {
  state.textContent = text;
  state.className = isBad ? "message error" : "";
}

button.addEventListener("click", async () => {
  if (button.ariaBusy) return;
  button.ariaBusy = true;
  // The list of devices is the server's to draw.
  await turnOn().then(() => location.reload(), ({ message }) => say(message, true));
  button.ariaBusy = null;
});

await kept;
const isOn = facts.subscription === "on";
button.hidden = isOn || Boolean(obstacle());
say(OBSTACLES[obstacle()] ?? `Notifications are ${isOn ? "on" : "off"} for this device.`);
