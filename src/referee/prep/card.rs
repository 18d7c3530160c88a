//! What a creature's reach card says: its threat on open ground, or its wheels against each size.

use std::collections::{BTreeSet, HashSet};

use crate::encounter::{Creature, Map, Setup};
use crate::error::Error;
use crate::grid::{Area, Budgeted, Square};
use crate::referee::position::Zone;
use crate::referee::scene::Inquiry;
use crate::referee::{Referee, SizeQuestion};
use crate::rules::roll::damage::DamageRule;
use crate::rules::roll::size::{self, Purpose};
use crate::rules::threat::facing::{self, FreeFlanks};
use crate::rules::{
    Combatant, Facing, Hand, Melee, Reach, Reason, Roll, Rule, RuleSet, Silhouette, Weapon, Wheel,
    Why,
};
use crate::units::words::list;
use crate::units::{Length, Size};

/// More would not fit on a sheet.
const MOST_PANELS: usize = 12;
const MOST_FLOORS: usize = 6;

pub(crate) struct Card {
    pub name: String,
    /// Its size, space and modifiers, in a line.
    pub summary: String,
    /// Its own squares, and how far beyond them any panel reaches.
    pub space: Area,
    pub range: i32,
    pub panels: Vec<CardPanel>,
    /// One for each hand that its attacks use, in a game that has facing.
    pub facing: Vec<FacingPanel>,
    /// How many more panels there would be.
    pub left_out: usize,
    pub reasons: Vec<Reason>,
}

/// The attacks that reach alike, under one name.
#[derive(PartialEq)]
pub(crate) struct CardPanel {
    pub name: String,
    pub reach: Reach,
    pub view: CardView,
}

/// What facing north costs the attacks of one hand.
#[derive(PartialEq)]
pub(crate) struct FacingPanel {
    pub hand: Hand,
    pub attacks: Vec<String>,
    /// The levels of advantage toward each square round it.
    pub levels: Vec<(Square, i32)>,
}

#[derive(PartialEq)]
pub(crate) enum CardView {
    Squares(Zone),
    Wheels { origin: Wheel, rows: Vec<CardRow> },
}

/// One attack against a target of one size.
#[derive(PartialEq)]
pub(crate) struct CardRow {
    pub size: Size,
    /// How far the target's feet are above the attacker's.
    pub rise: Length,
    pub behemoth: bool,
    /// For each wheel: its levels beyond the free band, their cost, and the squares that the attack still covers.
    pub wheels: Vec<(i64, Length, Option<i32>)>,
    pub roll: Roll,
    pub damage_scale: Option<String>,
}

impl Referee {
    pub(crate) fn card(&self, name: &str) -> Result<Card, Error> {
        let mut card = self.bare_card(name)?;
        card.reasons.extend(self.deciding_house_rules(|referee| {
            let other = referee.bare_card(name)?;
            Ok((other.summary, other.panels, other.facing))
        }));
        Ok(card)
    }

    /// Without the list of house rules.
    fn bare_card(&self, name: &str) -> Result<Card, Error> {
        let alone = self.on_open_ground(self.combatant(name)?)?;
        let combatant = &alone.combatants()[0];
        let rules = alone.rules();
        let inquiry = alone.inquiry();
        let mut groups = alike(rules, combatant);
        let left_out = groups.len().saturating_sub(MOST_PANELS);
        groups.truncate(MOST_PANELS);
        let mut framed = combatant.clone();
        let ranges = groups
            .iter()
            .map(|it| rules.squares_at_most(it.weapon.reach));
        framed.range = ranges.max().unwrap_or(0);
        let mut why = Why::new();
        combatant.body.explain(rules, &mut why);
        let floors = floor_heights(&self.encounter.map);
        let rises = rises(&floors);
        let mut panels = Vec::new();
        for Alike { weapon, names } in groups {
            rules.reach(&combatant.body, &weapon, &mut why);
            panels.push(CardPanel {
                name: list(names),
                reach: weapon.reach,
                view: view(&inquiry, &framed, &weapon, &rises)?,
            });
        }
        let has_wheels = |panel: &CardPanel| matches!(panel.view, CardView::Wheels { .. });
        if panels.iter().any(has_wheels) {
            explain_rows(rules, floors.len(), &mut why);
        }
        let mut reasons = why.reasons();
        let mut told = HashSet::new();
        reasons.retain(|reason| told.insert(reason.to_string()));
        Ok(Card {
            name: combatant.name().to_owned(),
            summary: alone.summary(combatant),
            space: combatant.area(),
            range: framed.range,
            panels,
            facing: facing_panels(rules, combatant),
            left_out,
            reasons,
        })
    }

    /// The creature by itself, standing on the floor in the middle of a field.
    fn on_open_ground(&self, combatant: &Combatant) -> Result<Self, Error> {
        let creature = Creature {
            at: Square::new(450, 450),
            rides: None,
            holds: None,
            squeezed_into: None,
            facing: None,
            elevation: Length::ZERO,
            conditions: Vec::new(),
            ..(*combatant.creature).clone()
        };
        let setup = Setup {
            map: Map::new(1_000, 1_000),
            creatures: vec![creature],
            ..self.encounter.to_setup()
        };
        setup.validate().map(Self::new)
    }

    fn summary(&self, combatant: &Combatant) -> String {
        let body = &combatant.body;
        let rules = self.rules();
        let mut parts = vec![
            format!("{} ({})", body.size.title(), body.shape()),
            format!("space {}", body.space(rules)),
        ];
        if size::gives_modifiers(rules) {
            let row = self.size(&SizeQuestion::new(body.size)).sizes[0];
            let armor = &rules.words.fixed_armor;
            parts.push(format!("attack and {armor} {:+}", row.attack));
            parts.push(format!("maneuvers {:+}", row.maneuver));
        }
        let page = self.encounter.rules();
        parts.push(format!("{page} rules, in {}", rules.game_name));
        parts.join(" · ")
    }
}

/// How far each of the map's floors is from the ground.
fn floor_heights(map: &Map) -> BTreeSet<Length> {
    let mut heights: BTreeSet<Length> = map.floors.iter().map(|it| it.height.abs()).collect();
    heights.remove(&Length::ZERO);
    heights
}

/// Each of the nearest floors, above and below, from the highest down.
fn rises(floors: &BTreeSet<Length>) -> Vec<Length> {
    let mut rises = Vec::new();
    for &height in floors.iter().take(MOST_FLOORS) {
        rises.insert(0, height);
        rises.push(Length::ZERO - height);
    }
    rises
}

fn explain_rows(rules: &RuleSet, floors: usize, why: &mut Why) {
    let fact = "penalties by size are for two creatures standing on level ground";
    why.note(rules.cite(Rule::Levels), fact);
    if floors > MOST_FLOORS {
        let fact = "only the six floor heights nearest to the ground have rows";
        why.note(rules.cite(Rule::Height), fact);
    }
}

fn facing_panels(rules: &RuleSet, combatant: &Combatant) -> Vec<FacingPanel> {
    let mut panels: Vec<FacingPanel> = Vec::new();
    if !*rules.facing.facing {
        return panels;
    }
    let own = combatant.area();
    let placed = combatant.placed().turned(Some(Facing::North));
    for weapon in combatant.melee() {
        let name = combatant.attack(weapon).name.clone();
        if let Some(panel) = panels.iter_mut().find(|it| it.hand == weapon.hand) {
            panel.attacks.push(name);
            continue;
        }
        let mut levels = Vec::new();
        for square in own
            .widened(1)
            .squares()
            .filter(|&it| !own.contains(Area::of(it)))
        {
            let bands = facing::bands_off(placed, FreeFlanks::of(weapon.hand), Area::of(square));
            levels.push((square, bands * *rules.advantage.facing_advantage));
        }
        panels.push(FacingPanel {
            hand: weapon.hand,
            attacks: vec![name],
            levels,
        });
    }
    panels
}

/// Attacks that reach as `weapon` does.
struct Alike {
    weapon: Weapon,
    names: Vec<String>,
}

/// Each melee attack, in each grip.
fn alike(rules: &RuleSet, combatant: &Combatant) -> Vec<Alike> {
    let shape = combatant.body.shape();
    let are_alike = |a: &Weapon, b: &Weapon| {
        let start_alike = rules.wheels().is_empty() || a.origin_on(shape) == b.origin_on(shape);
        a.reach == b.reach && start_alike
    };
    let mut groups: Vec<Alike> = Vec::new();
    for held in combatant.melee() {
        let regripped = held.regripped(rules, &combatant.body);
        for weapon in [*held].into_iter().chain(regripped) {
            let mut name = combatant.attack(&weapon).name.clone();
            if regripped.is_some() {
                name = format!("{name} ({} grip)", weapon.grip);
            }
            match groups.iter_mut().find(|it| are_alike(&it.weapon, &weapon)) {
                Some(group) => group.names.push(name),
                None => groups.push(Alike {
                    weapon,
                    names: vec![name],
                }),
            }
        }
    }
    groups
}

/// With wheels there is a row for each size on level ground, then for a Medium target at each of `rises`.
fn view(
    inquiry: &Inquiry<'_>,
    combatant: &Combatant,
    weapon: &Weapon,
    rises: &[Length],
) -> Budgeted<CardView> {
    let from = combatant.silhouette();
    let mut rows = Vec::new();
    for &size in Size::ALL {
        rows.extend(row(inquiry.rules, &from, weapon, size, Length::ZERO));
    }
    for &rise in rises {
        rows.extend(row(inquiry.rules, &from, weapon, Size::Medium, rise));
    }
    if rows.is_empty() {
        let zone = inquiry.zone(combatant.placed(), &[*weapon], None)?;
        return Ok(CardView::Squares(zone));
    }
    let origin = weapon.origin_on(from.shape);
    Ok(CardView::Wheels { origin, rows })
}

/// `None` where there are no wheels.
fn row(
    rules: &RuleSet,
    from: &Silhouette,
    weapon: &Weapon,
    size: Size,
    rise: Length,
) -> Option<CardRow> {
    let to = &Silhouette {
        feet: rise,
        ..Silhouette::standing(size)
    };
    let levels = rules.levels(Melee { weapon, from, to })?;
    let mut wheels = Vec::new();
    for &wheel in Wheel::ALL {
        let left = levels.reach_for(weapon.reach.length, Some(wheel));
        let squares = levels.squares_reached(left);
        wheels.push((levels.beyond(wheel), levels.penalty(wheel), squares));
    }
    let sizes = (from.size, size);
    let [effect, _] = size::attack(rules, sizes, Purpose::Creature, &mut Why::silent());
    Some(CardRow {
        size,
        rise,
        behemoth: size::is_behemoth(rules, from.size, size),
        wheels,
        roll: Roll::of(effect.advantage),
        damage_scale: DamageRule::new(rules, from.size, size, None).scale(),
    })
}
