//! From the text of a file to an encounter, with every fault at once.

use std::collections::BTreeMap;

use toml::de::DeValue;

use super::node::Node;
use super::source::Source;
use super::{VERSION, bulk, syntax};
use crate::encounter::{Attack, Condition, Creature, Door, Effect, Encounter, Floor, Map, Setup, limits};
use crate::error::Error;
use crate::grid::{Point, Square};
use crate::rules::HouseValue;
use crate::units::keyword::shortened;
use crate::units::{Length, Size};

pub(super) fn encounter(text: &str) -> Result<Encounter, Error> {
    bulk::check(text)?;
    let (source, tree) = (Source::new(text), syntax::parse(text)?);
    let root = Node::new(&source, &tree);
    // The keys of another version mean nothing to this one, so its version is the only fault worth telling.
    root.child("version").and_then(version);
    source.finish()?;
    let checked = setup(root).unwrap_or_default().validate();
    for fault in checked.as_ref().err().map_or(&[][..], Error::faults) {
        root.blame(fault.clone());
    }
    source.finish().and(checked)
}

fn version(node: Node<'_>) -> Option<()> {
    match node.whole::<i32>()? {
        VERSION => Some(()),
        newer if newer > VERSION => node.fail(format!(
            "this is a version {newer} file, and this release reads version {VERSION}; open it with a newer Armspan"
        )),
        other => node.fail(format!("there is no version {other}; write version = {VERSION}")),
    }
}

fn setup(node: Node<'_>) -> Option<Setup> {
    node.table("an encounter", |fields| {
        fields.get("version", version);
        let mut setup = Setup::default();
        fields.set("rules", &mut setup.rules, Node::parsed);
        fields.get("house", |node| house("", node, &mut setup.house));
        fields.set("map", &mut setup.map, map);
        fields.set("creature", &mut setup.creatures, |node| node.list(nameless, creature));
        Some(setup)
    })
}

fn house(prefix: &str, node: Node<'_>, rules: &mut BTreeMap<String, HouseValue>) -> Option<()> {
    for (key, node) in node.entries("a table of house rules")? {
        if rules.len() >= limits::HOUSE_RULES {
            break;
        }
        let key = shortened(&format!("{prefix}{key}"));
        let value = match node.raw() {
            DeValue::Table(_) => house(&format!("{key}."), node, rules).and(None),
            DeValue::Boolean(on) => Some(HouseValue::Switch(*on)),
            DeValue::Array(_) => node.list(String::new, Node::text).map(HouseValue::Words),
            _ if node.number().is_some_and(|number| number.fract() == 0.0) => node.whole().map(HouseValue::Number),
            DeValue::Float(_) => node.length().map(HouseValue::Length),
            _ => node.text().map(HouseValue::Text),
        };
        if value.is_some_and(|value| rules.insert(key.clone(), value).is_some()) {
            node.fail::<()>(format!("`{key}` is set twice"));
        }
    }
    Some(())
}

fn map(node: Node<'_>) -> Option<Map> {
    let squares = |node: Node<'_>| node.list(Square::default, Node::square);
    let lines = |node: Node<'_>| node.list(Vec::new, |line| line.list(Point::default, Node::point));
    node.table("the map", |fields| {
        let mut map = Map::default();
        fields.set("size", &mut map.size, Node::size);
        map.image = fields.get("image", Node::text);
        map.image_size = fields.get("image_size", Node::point);
        fields.set("solid", &mut map.solid, squares);
        fields.set("difficult", &mut map.difficult, squares);
        fields.set("walls", &mut map.walls, lines);
        fields.set("windows", &mut map.windows, lines);
        fields.set("doors", &mut map.doors, |node| node.list(|| Door::new([0, 0], [0, 0]), door));
        fields.set("floors", &mut map.floors, |node| node.list(|| Floor::new([0, 0], [1, 1], Length::ZERO), floor));
        Some(map)
    })
}

fn door(node: Node<'_>) -> Option<Door> {
    node.table("a door", |fields| {
        let (from, to) = (fields.require("from", "[8, 5]", Node::point), fields.require("to", "[8, 6]", Node::point));
        let open = fields.get("open", Node::switch).unwrap_or_default();
        Some(Door { from: from?, to: to?, open })
    })
}

fn floor(node: Node<'_>) -> Option<Floor> {
    node.table("a floor", |fields| {
        let (at, height) = (fields.require("at", "[4, 4]", Node::square), fields.require("height", "3", Node::height));
        let size = fields.get("size", Node::size).unwrap_or([1, 1]);
        Some(Floor::new(at?, size, height?))
    })
}

fn nameless() -> Creature {
    Creature::new("", Size::Medium, Square::default())
}

fn creature(node: Node<'_>) -> Option<Creature> {
    node.table("a creature", |fields| {
        let mut creature = nameless();
        creature.name = fields.require("name", "\"Ogre\"", Node::text).unwrap_or_default();
        creature.size = fields.require("size", "\"large\"", Node::parsed).unwrap_or(creature.size);
        creature.at = fields.require("at", "[4, 7]", Node::square).unwrap_or_default();
        creature.side = fields.get("side", Node::text);
        creature.shape = fields.get("shape", Node::parsed);
        fields.set("attacks", &mut creature.attacks, |node| node.list(Attack::default, attack));
        fields.set("effects", &mut creature.effects, |node| node.list(Effect::default, effect));
        fields.set("conditions", &mut creature.conditions, |node| node.list(|| Condition::Prone, Node::parsed));
        fields.set("elevation", &mut creature.elevation, Node::length);
        creature.space = fields.get("space", Node::length);
        creature.reach = fields.get("reach", Node::length);
        creature.height = fields.get("height", Node::height);
        creature.base_reach = fields.get("base_reach", Node::length);
        fields.set("speed", &mut creature.speed, Node::length);
        fields.set("flies", &mut creature.flies, Node::switch);
        fields.set("swarm", &mut creature.swarm, Node::switch);
        fields.set("count", &mut creature.count, Node::count);
        creature.ac_before_size = fields.get("ac_before_size", Node::whole);
        creature.maneuver_before_size = fields.get("maneuver_before_size", Node::whole);
        creature.dr = fields.get("dr", Node::parsed);
        creature.squeezed_into = fields.get("squeezed_into", Node::square);
        fields.set("shape_estimated", &mut creature.shape_estimated, Node::switch);
        Some(creature)
    })
}

fn attack(node: Node<'_>) -> Option<Attack> {
    node.table("an attack", |fields| {
        let mut attack = Attack::default();
        fields.set("name", &mut attack.name, Node::text);
        attack.reach = fields.get("reach", Node::length);
        fields.set("reach_weapon", &mut attack.reach_weapon, Node::switch);
        fields.set("grip", &mut attack.grip, Node::parsed);
        fields.set("length", &mut attack.length, Node::length);
        fields.set("length_estimated", &mut attack.length_estimated, Node::switch);
        attack.origin = fields.get("origin", Node::parsed);
        fields.set("ranged", &mut attack.ranged, Node::switch);
        fields.set("threatens", &mut attack.threatens, Node::switch);
        fields.set("ready", &mut attack.ready, Node::switch);
        attack.bonus_before_size = fields.get("bonus_before_size", Node::whole);
        attack.damage = fields.get("damage", Node::parsed);
        Some(attack)
    })
}

fn effect(node: Node<'_>) -> Option<Effect> {
    node.table("an effect", |fields| {
        let mut effect = Effect::default();
        fields.set("name", &mut effect.name, Node::text);
        fields.set("reach", &mut effect.reach, Node::length);
        fields.set("grow", &mut effect.grow, Node::whole);
        effect.size = fields.get("size", Node::parsed);
        effect.shape = fields.get("shape", Node::parsed);
        Some(effect)
    })
}
