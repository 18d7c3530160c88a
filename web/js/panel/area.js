// The area that is being aimed: its shape, size and caster, and the ruling on who is in it.

import { aimBest, areaHint, isAura, isBest, isPointed, lacksCaster, setArea, shapeName } from "../area.js";
import { creatureOf, listed } from "../board.js";
import { button, chip, dropdown, feet, field, iconButton, segments, title } from "../controls.js";
import { fieldOf, h } from "../dom.js";
import { takeTool } from "../map/tools.js";
import { state, update } from "../state.js";
import { once, reasons, row, verdict } from "./working.js";

/**
 * A button for each of a creature's own areas. It starts at the best aim, and then follows the pointer.
 * @param {Creature | undefined} creature
 */
export function ownAreas(creature) {
  const own = (/** @type {NonNullable<Creature["areas"]>[number]} */ { name, shape, feet: length }) => {
    const size = typeof length === "number" ? feet(length) : length;
    const take = () => {
      takeTool("area");
      setArea({ shape, size, height: "", end: "", tall: "", aura: false, best: true });
    };
    return button(`${name}: ${size} ${shape}`, take, { class: "chip" });
  };
  const { areas = [] } = creature ?? {};
  return areas.length > 0 && row("Area", areas.map(own));
}

/** An aura is a burst with no origin, and has a button of its own. */
function shapes() {
  /** @type {[Aiming["shape"] | "aura", string][]} */
  const choices = state.catalog.area_shapes.map((shape) => [shape, title(shapeName(shape))]);
  choices.push(["aura", "Aura"]);
  return segments("Shape", choices, isAura() ? "aura" : state.area.shape, (shape) =>
    setArea(shape === "aura" ? { shape: "burst", aura: true } : { shape, aura: false }),
  );
}

function settings() {
  const length = (/** @type {"size" | "height" | "end" | "tall"} */ key, /** @type {string} */ placeholder) =>
    h("input", {
      value: state.area[key],
      placeholder,
      oninput: (/** @type {Event} */ event) => setArea({ [key]: fieldOf(event).value }),
    });
  const casters = listed().map(({ name }) => /** @type {[string, string]} */ ([name, name]));
  const cast = (/** @type {string} */ name) => update({ selected: name || null, aim: {} });
  return h(
    "div.aiming",
    null,
    field("Size", length("size", "20 ft")),
    !isAura() && field("Origin's height", length("height", "optional")),
    field("Caster", dropdown([["", "No one"], ...casters], state.selected ?? "", cast, { "aria-label": "Caster" })),
    isPointed() && field("To height", length("end", "level")),
    state.area.shape === "cylinder" && field("Height", length("tall", "any")),
  );
}

/** @param {Answer<"area">} answer */
function ruling(answer) {
  return [verdict(answer), ownAreas(creatureOf(state.selected)), reasons(answer.reasons)];
}

function waiting() {
  if (!state.area.size.trim()) return "Give it a size.";
  return lacksCaster() ? `${areaHint()} Or choose one above.` : "Point at the map, or tap it.";
}

export function areaCard() {
  const { area, selected, answers } = state;
  const leave = () => takeTool("select");
  // The page's own keys are not heard in a field.
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    leave();
  };
  return h(
    "section.card",
    { "aria-label": "Area", onkeydown },
    h(
      "div.question",
      null,
      h("h3.grow", null, "Area"),
      chip("Pinned", area.pinned, () => setArea({ pinned: !area.pinned })),
      button("Best aim", aimBest, {
        class: "chip",
        disabled: !selected,
        "aria-pressed": isBest(),
        title: selected ? "Catch the most foes and no ally" : "Choose a caster first",
      }),
      iconButton("close", "Put the area away", leave),
      shapes(),
      settings(),
    ),
    h(
      "div.answer",
      { tabindex: -1 },
      answers.area ? once(answers.area, ruling) : [h("p.soft", null, waiting()), ownAreas(creatureOf(selected))],
    ),
  );
}
