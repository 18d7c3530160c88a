// Line icons on a grid of 24.

const PATHS = {
  logo: "M10.5 5.5a1.5 1.5 0 1 0 3 0 1.5 1.5 0 1 0-3 0M3 11h18M12 11v4l-3 6m3-6 3 6M3 9v4m18-4v4",
  select: "M6 3l12 9-5.5 1.5L9.5 19z",
  area: "M4 20L9 4a16 16 0 0 1 11 11zM7 11a9 9 0 0 1 6 6",
  wall: "M4 20V9h9V4h7",
  low_wall: "M3 19v-8h4v3h3v-3h4v3h3v-3h4v8z",
  ceiling: "M3 4h18M12 20V8m-4 4 4-4 4 4",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  door: "M7 21V4h10v17M3 21h18M14 12v1",
  window: "M5 5h14v14H5zM12 5v14M5 12h14",
  difficult: "M3 19l5-8 5 8zM12 11l4-6 5 8h-7",
  solid: "M5 5h14v14H5zM5 12l7-7M5 19L19 5M12 19l7-7",
  floor: "M3 9h18M6 9v10M18 9v10M6 14h12",
  light: "M12 3c1 4 6 6 6 11a6 6 0 0 1-12 0c0-2 1-3.5 2.5-5 .5 2 1.5 2.5 2 2.5C10 8 11 5 12 3z",
  zone: "M3 8c3-3 6 3 9 0s6 3 9 0M3 13c3-3 6 3 9 0s6 3 9 0M3 18c3-3 6 3 9 0s6 3 9 0",
  erase: "M9 19l-5-5L14 4l7 7-8 8H9h11M9 9l7 7",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9v.2",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  left: "M5 13a7 7 0 1 0 2.5-6.4L5 9M5 4v5h5",
  right: "M19 13a7 7 0 1 1-2.5-6.4L19 9M19 4v5h-5",
  hourglass: "M6 3h12L6 21h12z",
  theme: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
  help: "M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 18v.5",
  close: "M6 6l12 12M18 6L6 18",
  yes: "M5 13l5 5 9-11",
  warn: "M12 4l9 16H3zM12 10v4M12 17v.2",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  edit: "M4 20l1-5L16 4l4 4L9 19z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  card: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  history: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4l3 2",
  list: "M4 6h16M4 12h16M4 18h16",
  saving: "M6 12h.2M12 12h.2M18 12h.2",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}
