// Follows the client's colours, its height and its safe areas, and the player's own choices of look.

import { hasChosen, update } from "./state.js";
import * as telegram from "./telegram.js";

const root = document.documentElement;
const COLOURS = {
  bg_color: "--surface",
  secondary_bg_color: "--backdrop",
  text_color: "--text",
  hint_color: "--hint",
  button_color: "--accent",
  button_text_color: "--on-accent",
};

/** @param {Record<string, string>} [theme] */
function setTheme(theme = {}) {
  const colour = (/** @type {string} */ key) => (/^#[0-9a-f]{6}$/i.test(theme[key]) ? theme[key] : null);
  for (const [key, name] of Object.entries(COLOURS)) root.style.setProperty(name, colour(key));
  // Telegram has no flag for a dark theme.
  const channels = colour("bg_color")?.match(/\w\w/g)?.map((pair) => parseInt(pair, 16));
  const isDark = channels
    ? 0.3 * channels[0] + 0.59 * channels[1] + 0.11 * channels[2] < 120
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.classList.toggle("dark", isDark);
  update();
}

/**
 * @param {string} prefix
 * @param {Record<string, number>} insets
 */
function setInsets(prefix, insets) {
  for (const side of ["top", "right", "bottom", "left"]) {
    root.style.setProperty(`--${prefix}-${side}`, `${Number(insets[side]) || 0}px`);
  }
  update();
}

export function followClient() {
  setTheme(telegram.launchTheme);
  telegram.on("theme_changed", ({ theme_params }) => setTheme(theme_params));
  telegram.on("safe_area_changed", (insets) => setInsets("device", insets));
  telegram.on("content_safe_area_changed", (insets) => setInsets("controls", insets));
  telegram.on("viewport_changed", ({ height, is_state_stable }) => {
    if (is_state_stable && height > 0) root.style.setProperty("--height", `${Number(height)}px`);
    update();
  });
  addEventListener("resize", () => update());
}

export function isMotionReduced() {
  // Telegram marks a slow Android phone at the end of its user agent.
  const isSlow = navigator.userAgent.endsWith("LOW)");
  return hasChosen("reduced_motion:on") || isSlow || matchMedia("(prefers-reduced-motion: reduce)").matches;
}

let frameColour = "";

/** @param {boolean} isOnFelt */
export function drawTheme(isOnFelt) {
  root.classList.toggle("on-felt", isOnFelt);
  root.classList.toggle("four-colours", hasChosen("four_colours:on"));
  root.classList.toggle("still", isMotionReduced());
  const color = getComputedStyle(root).getPropertyValue(isOnFelt ? "--felt-edge" : "--backdrop").trim();
  if (color === frameColour) return;
  frameColour = color;
  telegram.post("web_app_set_background_color", { color }, [6, 1]);
  telegram.post("web_app_set_header_color", { color }, [6, 9]);
}
