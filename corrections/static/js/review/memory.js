// What this tab remembers about the diary through Back, Forward and reloading: unsaved text, and what can be undone.

import { root } from "./steps.js";

const place = (name) => `${root.dataset.url}${name}`;

export const recall = (name) => JSON.parse(sessionStorage.getItem(place(name)));
export const remember = (name, value) => sessionStorage.setItem(place(name), JSON.stringify(value));
export const forget = (name) => sessionStorage.removeItem(place(name));
